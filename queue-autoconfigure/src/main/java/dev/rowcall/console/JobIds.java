package dev.rowcall.console;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.springframework.util.Assert;

/**
 * The ids of the jobs that a user is asked about, as text for a form. So exactly those change, on whichever node the
 * answer arrives. The gaps between them are small and alike, and a million take less than a form may hold.
 */
final class JobIds {
    static final int MOST = 1_000_000;

    private JobIds() {}

    /** The ids must be in rising order. */
    static String write(long[] ids) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
            out.writeInt(ids.length);
            // Byte by byte across all gaps, which leaves long runs of zeros.
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                for (int i = 0; i < ids.length; i++) {
                    out.writeByte((int) ((ids[i] - (i == 0 ? 0 : ids[i - 1])) >>> shift));
                }
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }

    static long[] read(String text) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new InflaterInputStream(
                new ByteArrayInputStream(Base64.getUrlDecoder().decode(text)))))) {
            int count = in.readInt();
            Assert.isTrue(count >= 0 && count <= MOST, "The form names too many jobs");
            long[] ids = new long[count];
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                for (int i = 0; i < count; i++) {
                    ids[i] |= (long) in.readUnsignedByte() << shift;
                }
            }
            for (int i = 1; i < count; i++) {
                ids[i] += ids[i - 1];
            }
            return ids;
        } catch (IOException damaged) {
            throw new IllegalArgumentException("The form's list of jobs is damaged. Load the page again", damaged);
        }
    }
}
