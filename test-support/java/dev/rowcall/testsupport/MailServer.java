package dev.rowcall.testsupport;

import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.subethamail.smtp.MessageContext;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.SMTPServer;

/** A real SMTP server on loopback that keeps what it is given. */
public final class MailServer implements AutoCloseable {

    private static final Session SESSION = Session.getInstance(new Properties());

    /** A mail as it arrived, with the recipient of its envelope. */
    public record Received(String recipient, byte[] source) {

        public MimeMessage message() throws MessagingException {
            return new MimeMessage(SESSION, new ByteArrayInputStream(source));
        }

        /** The plain-text part and the HTML part. */
        public List<String> parts() throws MessagingException, IOException {
            Multipart parts = (Multipart) message().getContent();
            return List.of((String) parts.getBodyPart(0).getContent(), (String)
                    parts.getBodyPart(1).getContent());
        }
    }

    /** Decides on an address by throwing, or not. */
    public interface Check {
        void check(String address) throws RejectException;
    }

    /** Thrown by a check to close the connection with no reply. */
    public static final class HangUp extends RuntimeException {}

    private final Queue<Received> received = new ConcurrentLinkedQueue<>();
    private final AtomicInteger count = new AtomicInteger();
    private final Set<MessageContext> connections = ConcurrentHashMap.newKeySet();
    private final SMTPServer server;
    private volatile Check senderCheck = address -> {};
    private volatile Check recipientCheck = address -> {};

    private volatile Check storedCheck = address -> {};
    private volatile boolean keeping = true;

    public MailServer() {
        this(UnaryOperator.identity());
    }

    /** With more of the server's features, such as TLS. */
    public MailServer(UnaryOperator<SMTPServer.Builder> features) {
        server = features.apply(SMTPServer.port(0))
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("localhost")
                .insertReceivedHeaders(false)
                .messageHandlerFactory(Delivery::new)
                .build();
        server.start();
    }

    /** The properties that point an application at this server. */
    public String[] properties() {
        return new String[] {
            "spring.mail.host=127.0.0.1",
            "spring.mail.port=" + port(),
            "rowcall.newsletter.from=News <news@example.com>"
        };
    }

    public int port() {
        return server.getPortAllocated();
    }

    public void onSender(Check check) {
        senderCheck = check;
    }

    public void onRecipient(Check check) {
        recipientCheck = check;
    }

    /** Runs when a recipient's mail has been stored, before the reply. */
    public void onStored(Check check) {
        storedCheck = check;
    }

    /** For more mails than memory holds. */
    public void onlyCount() {
        keeping = false;
    }

    public int count() {
        return count.get();
    }

    /** How many connections have tried to send a mail. */
    public int connections() {
        return connections.size();
    }

    public List<Received> received() {
        return List.copyOf(received);
    }

    public List<String> recipients() {
        return received.stream().map(Received::recipient).toList();
    }

    @Override
    public void close() {
        server.stop();
    }

    private final class Delivery implements MessageHandler {

        private String recipient;

        private final MessageContext connection;

        Delivery(MessageContext connection) {
            this.connection = connection;
            if (keeping) {
                connections.add(connection);
            }
        }

        @Override
        public void from(String from) throws RejectException {
            apply(senderCheck, from);
        }

        @Override
        public void recipient(String address) throws RejectException {
            apply(recipientCheck, address);
            recipient = address;
        }

        @Override
        public String data(InputStream data) throws IOException, RejectException {
            byte[] source = data.readAllBytes();
            if (keeping) {
                received.add(new Received(recipient, source));
            }
            count.incrementAndGet();
            apply(storedCheck, recipient);
            return null;
        }

        @Override
        public void done() {}

        private void apply(Check check, String address) throws RejectException {
            try {
                check.check(address);
            } catch (HangUp silently) {
                IOUtils.closeQuietly(((org.subethamail.smtp.server.Session) connection).getSocket());
            }
        }
    }
}
