package dev.rowcall.harness;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A server on loopback for a protocol of text lines, with a thread for each connection. */
public final class LineServer implements AutoCloseable {

    /** One connection, which is closed when this returns or throws. */
    public interface Conversation {
        void hold(Peer peer) throws Exception;
    }

    /** The client's end. */
    public record Peer(Socket socket, BufferedReader lines) {

        public String read() throws IOException {
            String line = lines.readLine();
            if (line == null) {
                throw new EOFException();
            }
            return line;
        }

        public void write(String text) throws IOException {
            socket.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    private final ServerSocket server = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    public LineServer(Conversation conversation) throws IOException {
        threads.submit(() -> {
            while (true) {
                Socket socket = server.accept();
                threads.submit(() -> {
                    try (socket) {
                        conversation.hold(new Peer(
                                socket,
                                new BufferedReader(
                                        new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))));
                    }
                    return null;
                });
            }
        });
    }

    public int port() {
        return server.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}
