package dev.rowcall.harness;

import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.IOUtils;
import org.springframework.util.StringUtils;

/** Stands between an application and its database on loopback, and breaks the network on request. */
public final class TcpProxy implements AutoCloseable {

    /** The protocol's Execute message, which the driver sends once for each statement. */
    private static final String EXECUTE = "E\0\0\0\t\0";

    /** The Sync message, which ends a request. */
    private static final String SYNC = "S\0\0\0\4";

    private volatile InetSocketAddress target;
    private final ServerSocket server;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong statements = new AtomicLong();
    private final Queue<String> requests = new ConcurrentLinkedQueue<>();
    private volatile boolean recording;
    private final AtomicReference<String> loseReplyTo = new AtomicReference<>();
    private volatile boolean swallowing;

    public TcpProxy(InetSocketAddress target) {
        this.target = target;
        try {
            server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        threads.submit(this::accept);
    }

    /** The URL of the database through this proxy, unencrypted so that statements can be recognised. */
    public String url(TestDatabase database) {
        return database.urlThrough(server.getLocalPort())
                + (database.url().startsWith("jdbc:postgresql:") ? "&sslmode=disable" : "");
    }

    /** How many statements have passed, BEGIN and COMMIT included. */
    public long statements() {
        return statements.get();
    }

    /** How often the application waited for PostgreSQL during the action, each time with what it had sent. */
    public List<String> roundTripsOf(Runnable action) {
        return requestsOf(action).stream()
                .flatMap(
                        request -> Collections.nCopies(StringUtils.countOccurrencesOf(request, SYNC), request).stream())
                .toList();
    }

    public List<String> requestsOf(Runnable action) {
        requests.clear();
        recording = true;
        action.run();
        recording = false;
        return List.copyOf(requests);
    }

    /** Takes new connections to another server. */
    public void leadTo(InetSocketAddress server) {
        target = server;
    }

    /** Closes every connection, and lets new ones work. */
    public void cut() {
        swallowing = false;
        links.forEach(Link::close);
    }

    /** Drops all traffic until {@link #cut()}, and tells neither side. */
    public void swallow() {
        swallowing = true;
    }

    /** Leaves the connections that have sent this text half open for good. */
    public void deafenThoseThatSent(String text) {
        links.stream().filter(link -> link.opening.indexOf(text) >= 0).forEach(link -> link.deaf = true);
    }

    /** Lets the next request with this text through, and nothing more on its connection. */
    public void loseReplyTo(String text) {
        loseReplyTo.set(text);
    }

    public boolean hasLostTheReply() {
        return loseReplyTo.get() == null;
    }

    @Override
    public void close() throws IOException {
        server.close();
        cut();
        threads.shutdown();
    }

    private Void accept() throws IOException {
        while (true) {
            Link link = new Link(server.accept());
            try {
                link.open();
            } catch (IOException databaseIsDown) {
                link.close();
            }
        }
    }

    private final class Link {

        private final Socket application;
        private final Socket database = new Socket();
        private final StringBuffer opening = new StringBuffer();
        private volatile boolean deaf;

        Link(Socket application) {
            this.application = application;
        }

        void open() throws IOException {
            database.connect(target);
            database.setTcpNoDelay(true);
            application.setTcpNoDelay(true);
            links.add(this);
            threads.submit(() -> pump(application, database));
            threads.submit(() -> pump(database, application));
        }

        private Void pump(Socket from, Socket to) throws IOException {
            byte[] buffer = new byte[64 * 1024];
            try {
                for (int size = from.getInputStream().read(buffer);
                        size > 0;
                        size = from.getInputStream().read(buffer)) {
                    if (!swallowing && !deaf) {
                        if (from == application) {
                            inspect(new String(buffer, 0, size, StandardCharsets.ISO_8859_1));
                        }
                        to.getOutputStream().write(buffer, 0, size);
                    }
                }
                return null;
            } finally {
                // On a dead network, the other side does not learn that this one has given up.
                if (!swallowing && !deaf) {
                    close();
                }
            }
        }

        private void inspect(String request) {
            statements.addAndGet(StringUtils.countOccurrencesOf(request, EXECUTE));
            if (recording) {
                requests.add(request);
            }
            if (opening.length() < 4_096) {
                opening.append(request);
            }
            String text = loseReplyTo.get();
            if (text != null && request.contains(text) && loseReplyTo.compareAndSet(text, null)) {
                deaf = true;
            }
        }

        void close() {
            links.remove(this);
            IOUtils.closeQuietly(application, database);
        }
    }
}
