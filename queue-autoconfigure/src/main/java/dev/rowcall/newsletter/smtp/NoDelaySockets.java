package dev.rowcall.newsletter.smtp;

import dev.rowcall.engine.PlainSockets;
import java.io.IOException;
import java.net.Socket;

/**
 * Plain sockets with TCP_NODELAY. Without it, the last piece of a mail waits some 40 ms for an acknowledgement that the
 * relay delays. Jakarta Mail puts TLS on top of these sockets as it does on its own.
 */
final class NoDelaySockets extends PlainSockets {

    @Override
    public Socket createSocket() throws IOException {
        Socket socket = new Socket();
        socket.setTcpNoDelay(true);
        return socket;
    }
}
