package dev.rowcall.newsletter.smtp;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.util.StringUtils;

/** Keeps SMTP connections open between mails. A worker has one to itself while it sends, so there is one per worker. */
final class SmtpConnections implements Relay {

    private static final Logger log = LoggerFactory.getLogger(SmtpConnections.class);

    private record Open(Transport transport, int messages, long idleSince) {}

    private final JavaMailSenderImpl settings;
    private final String protocol;
    private final Session session;
    private final int messagesPerConnection;
    private final Deque<Open> idle = new ConcurrentLinkedDeque<>();

    SmtpConnections(JavaMailSenderImpl settings, int messagesPerConnection) {
        this.settings = settings;
        this.protocol = StringUtils.hasLength(settings.getProtocol()) ? settings.getProtocol() : "smtp";
        this.session = SmtpSession.of(settings, protocol);
        this.messagesPerConnection = messagesPerConnection;
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public void send(NewsletterMessage message) throws MessagingException {
        Open used = idle.pollFirst();
        if (used != null) {
            try {
                sendOn(used.transport(), used.messages() + 1, message);
                return;
            } catch (MessagingException error) {
                // Relays drop connections that are idle or have carried enough. That is no fault of this mail.
                if (Fault.of(error, message) != Fault.CONNECTION) {
                    throw error;
                }
            }
        }
        sendOn(connect(), 1, message);
    }

    @Override
    public void closeIdle(Duration unused) {
        for (Open each : List.copyOf(idle)) {
            if (System.nanoTime() - each.idleSince() >= unused.toNanos() && idle.remove(each)) {
                close(each.transport());
            }
        }
    }

    private void sendOn(Transport transport, int number, NewsletterMessage message) throws MessagingException {
        boolean usable = false;
        try {
            transport.sendMessage(message, message.getAllRecipients());
            usable = true;
        } catch (MessagingException error) {
            usable = Fault.of(error, message).leavesConnectionUsable();
            throw error;
        } finally {
            if (usable && number < messagesPerConnection) {
                idle.addFirst(new Open(transport, number, System.nanoTime()));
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
