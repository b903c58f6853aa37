package dev.rowcall.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.springframework.util.Assert;

/** Stands between the nodes and the database on loopback, and adds at least 1 ms to each round trip. */
final class DelayingProxy implements AutoCloseable {

    private static final long ONE_WAY_NANOS = 500_000;

    private final String url;
    private final ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    DelayingProxy(String databaseUrl) throws IOException {
        URI database = URI.create(databaseUrl.substring("jdbc:".length()));
        Assert.isTrue(database.getPort() > 0, "The URL must name the database's port");
        this.url = databaseUrl.replaceFirst("//[^/]+/", "//127.0.0.1:" + server.getLocalPort() + "/");
        threads.execute(() -> accept(database));
    }

    String url() {
        return url;
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdown();
    }

    private void accept(URI database) {
        try {
            while (true) {
                Socket node = server.accept();
                Socket target = new Socket(database.getHost(), database.getPort());
                threads.execute(() -> pass(node, target));
                threads.execute(() -> pass(target, node));
            }
        } catch (IOException error) {
            if (!server.isClosed()) {
                throw new UncheckedIOException(error);
            }
        }
    }

    private static void pass(Socket from, Socket to) {
        byte[] buffer = new byte[1 << 20];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            for (int size = in.read(buffer); size > 0; size = in.read(buffer)) {
                long due = System.nanoTime() + ONE_WAY_NANOS;
                while (due - System.nanoTime() > 0) {
                    LockSupport.parkNanos(due - System.nanoTime());
                }
                to.getOutputStream().write(buffer, 0, size);
            }
        } catch (IOException hungUp) {
            // Closing both sockets passes that on.
        }
    }
}
