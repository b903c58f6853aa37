package dev.rowcall.newsletter.recipients;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StreamUtils;

/**
 * A stream that is read several times. What the first reading takes is kept: in memory while it is small, and else in a
 * temporary file that only this user can read and that is gone once this is closed.
 */
final class Rereadable implements Closeable {
    private final byte[] start;
    private final InputStream rest;
    private final boolean small;
    private @Nullable FileChannel kept;

    Rereadable(InputStream source, int inMemory) throws IOException {
        this.start = source.readNBytes(inMemory);
        this.rest = source;
        this.small = start.length < inMemory;
    }

    byte[] start() {
        return start;
    }

    /** Each reading must go to the end. Unless another is to follow, nothing is kept. */
    InputStream open(boolean again) throws IOException {
        InputStream tail = small
                ? InputStream.nullInputStream()
                : kept != null ? Channels.newInputStream(kept.position(0)) : again ? keeping() : rest;
        return new SequenceInputStream(new ByteArrayInputStream(start), StreamUtils.nonClosing(tail));
    }

    @Override
    public void close() throws IOException {
        if (kept != null) {
            kept.close();
        }
    }

    private InputStream keeping() throws IOException {
        kept = FileChannel.open(
                Files.createTempFile("rowcall-recipients", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        OutputStream copy = Channels.newOutputStream(kept);
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = rest.read(bytes, offset, length);
                copy.write(bytes, offset, Math.max(0, count));
                return count;
            }
        };
    }
}
