package dev.rowcall.store.postgresql;

import dev.rowcall.engine.PlainSockets;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;

/**
 * Sockets for the LISTEN connection. After each notification, the driver looks for another by reading with a timeout of
 * 1 ms, and that wait would be a third of the time from an enqueue to its handler. These sockets answer such a read at
 * once. The driver creates the factory by its name, and puts TLS on top as usual.
 */
public final class PromptSockets extends PlainSockets {

    @Override
    public Socket createSocket() {
        return new Socket() {
            @Override
            public InputStream getInputStream() throws IOException {
                return new FilterInputStream(super.getInputStream()) {
                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        if (getSoTimeout() == 1 && available() == 0) {
                            throw new SocketTimeoutException("Nothing has arrived");
                        }
                        return super.read(bytes, offset, length);
                    }
                };
            }
        };
    }
}
