package dev.rowcall.newsletter.smtp;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.util.StringUtils;

/** Keeps SMTP connections open between mails. A worker has one to itself while it sends, so there is one per worker. */
final class SmtpConnections implements Relay {

    private static final Logger log = LoggerFactory.getLogger(SmtpConnections.class);
    private static final Map<String, String> DEFAULTS = Map.of(
            "connectiontimeout", "10000",
            "timeout", "60000",
            "writetimeout", "60000",
            "quitwait", "false");

    private record Idle(Transport transport, long since) {}

    private final JavaMailSenderImpl settings;
    private final String protocol;
    private final Session session;
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();

    SmtpConnections(JavaMailSenderImpl settings) {
        this.settings = settings;
        this.protocol = Objects.requireNonNullElse(settings.getProtocol(), "smtp");
        Properties properties = new Properties();
        properties.putAll(settings.getJavaMailProperties());
        String prefix = "mail." + protocol + ".";
        DEFAULTS.forEach((name, value) -> properties.putIfAbsent(prefix + name, value));
        boolean ownSockets = Stream.of("socketFactory", "socketFactory.class", "socks.host")
                .anyMatch(name -> properties.containsKey(prefix + name));
        if (!ownSockets) {
            properties.put(prefix + "socketFactory", new NoDelaySockets());
            properties.put(prefix + "socketFactory.fallback", "false");
        }
        this.session = Session.getInstance(properties);
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public void send(NewsletterMessage message) throws MessagingException {
        Idle used = idle.pollFirst();
        if (used != null) {
            try {
                sendOn(used.transport(), message);
                return;
            } catch (MessagingException error) {
                // Relays drop connections that are idle or have carried enough. That is no fault of this mail.
                if (Fault.of(error, message) != Fault.CONNECTION) {
                    throw error;
                }
            }
        }
        sendOn(connect(), message);
    }

    @Override
    public void closeIdle(Duration unused) {
        for (Idle each : List.copyOf(idle)) {
            if (System.nanoTime() - each.since() >= unused.toNanos() && idle.remove(each)) {
                close(each.transport());
            }
        }
    }

    private void sendOn(Transport transport, NewsletterMessage message) throws MessagingException {
        boolean usable = false;
        try {
            transport.sendMessage(message, message.getAllRecipients());
            usable = true;
        } catch (MessagingException error) {
            usable = Fault.of(error, message).leavesConnectionUsable();
            throw error;
        } finally {
            if (usable) {
                idle.addFirst(new Idle(transport, System.nanoTime()));
            } else {
                close(transport);
            }
        }
    }

    private Transport connect() throws MessagingException {
        Transport transport = session.getTransport(protocol);
        boolean login = StringUtils.hasLength(settings.getUsername());
        transport.connect(
                settings.getHost(),
                settings.getPort(),
                login ? settings.getUsername() : null,
                login ? settings.getPassword() : null);
        return transport;
    }

    private static void close(Transport transport) {
        try {
            transport.close();
        } catch (MessagingException error) {
            log.debug("An SMTP connection did not close cleanly", error);
        }
    }
}
