package dev.rowcall.newsletter;

import dev.rowcall.harness.LineServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** An SMTP server that gives any reply at any step, as no library's server will. */
final class ScriptedRelay implements AutoCloseable {

    /** Ends a reply, to reset the connection after it. Alone, it hangs up with no reply. */
    static final String THEN_RESET = "|reset";

    enum Step {
        GREETING,
        MAIL,
        RCPT,
        TEXT
    }

    /** Returns the reply, or null for the usual one. The address is the envelope's latest. */
    interface Script {
        String reply(Step step, String address, int connection) throws InterruptedException;
    }

    /** The recipients whose text arrived and was not refused. */
    final Queue<String> stored = new ConcurrentLinkedQueue<>();

    /** The recipient of each RCPT. */
    final Queue<String> tried = new ConcurrentLinkedQueue<>();

    final Set<Integer> open = ConcurrentHashMap.newKeySet();
    volatile Script script = (step, address, connection) -> null;

    private final AtomicInteger connections = new AtomicInteger();
    private final LineServer server;

    ScriptedRelay() {
        try {
            server = new LineServer(this::converse);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    String[] properties() {
        return new String[] {
            "spring.mail.host=127.0.0.1", "spring.mail.port=" + port(), "rowcall.newsletter.from=news@example.com"
        };
    }

    int port() {
        return server.port();
    }

    /** Replies at one step, by the address. */
    void at(Step wanted, UnaryOperator<String> reply) {
        script = (step, address, connection) -> step == wanted ? reply.apply(address) : null;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void converse(LineServer.Peer peer) throws IOException, InterruptedException {
        int number = connections.incrementAndGet();
        open.add(number);
        try {
            String address = "";
            String reply = reply(Step.GREETING, address, number, "220 ready");
            while (say(peer, reply)) {
                String command = peer.read();
                address = command.contains("<") ? command.replaceAll(".*<|>.*", "") : address;
                reply = switch (command.substring(0, 4)) {
                    case "MAIL" -> reply(Step.MAIL, address, number, "250 ok");
                    case "RCPT" -> {
                        tried.add(address);
                        yield reply(Step.RCPT, address, number, "250 ok");
                    }
                    case "DATA" -> takeText(peer, address, number);
                    case "QUIT" -> THEN_RESET;
                    default -> "250 ok";
                };
            }
        } finally {
            open.remove(number);
        }
    }

    private String takeText(LineServer.Peer peer, String address, int connection)
            throws IOException, InterruptedException {
        say(peer, "354 go on");
        String line = "";
        while (!line.equals(".")) {
            line = peer.read();
        }
        String reply = reply(Step.TEXT, address, connection, "250 stored");
        if (!reply.matches("(?s)[45]\\d\\d.*")) {
            stored.add(address);
        }
        return reply;
    }

    private String reply(Step step, String address, int connection, String usual) throws InterruptedException {
        return Objects.requireNonNullElse(script.reply(step, address, connection), usual);
    }

    private static boolean say(LineServer.Peer peer, String reply) throws IOException {
        String text = reply.replace(THEN_RESET, "");
        peer.write(text.isEmpty() ? "" : text + "\r\n");
        peer.socket().setSoLinger(!text.equals(reply), 0);
        return text.equals(reply);
    }
}
