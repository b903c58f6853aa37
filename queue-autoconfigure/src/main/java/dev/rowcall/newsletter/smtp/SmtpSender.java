package dev.rowcall.newsletter.smtp;

import dev.rowcall.JobContext;
import dev.rowcall.JobHandler;
import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.Errors;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.Task;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.recipients.Mailbox;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.JavaMailSenderImpl;

/** Sends each recipient's mail through the relay of {@code spring.mail.*}. */
public final class SmtpSender implements JobHandler<NewsletterDelivery>, AutoCloseable {

    private static final Duration IDLE = Duration.ofSeconds(5);
    private static final Duration SHORTEST_REST = Duration.ofSeconds(1);
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    private final Relay relay;
    private final Task idleConnections =
            new Task("smtp-idle", this::closeIdleConnections).withRoundsOfUpTo(Duration.ofHours(1));
    private volatile @Nullable Long stalledSince;

    private SmtpSender(Relay relay) {
        this.relay = relay;
    }

    /** Spring Boot's sender connects anew for each mail, so only its settings are used. */
    public static SmtpSender withSettingsOf(JavaMailSenderImpl sender, int messagesPerConnection) {
        return new SmtpSender(new SmtpConnections(sender, messagesPerConnection));
    }

    public static SmtpSender through(JavaMailSender sender) {
        return new SmtpSender(Relay.through(sender));
    }

    public Task task() {
        return idleConnections;
    }

    @Override
    public void handle(NewsletterDelivery delivery, JobContext job) throws IOException, MessagingException {
        NewsletterMessage message =
                new NewsletterMessage(relay.session(), sender(delivery), recipient(delivery), delivery);
        try {
            relay.send(message);
            stalledSince = null;
        } catch (MessagingException error) {
            String reply = Errors.words(error);
            throw switch (Fault.of(error, message)) {
                case RECIPIENT -> new NonRetryableException("The relay refused the mail: " + reply, error);
                case MESSAGE -> new IllegalStateException("The relay deferred the mail: " + reply, error);
                case UNCONFIRMED ->
                    new IllegalStateException(
                            "Possible duplicate: the relay was given the mail but did not confirm it: " + reply, error);
                case CONNECTION, SENDER -> stalled("the relay takes no mail: " + reply, error);
            };
        }
    }

    @Override
    public void close() {
        relay.closeIdle(Duration.ZERO);
    }

    private InternetAddress sender(NewsletterDelivery delivery) throws IOException {
        try {
            String from = delivery.from()
                    .orElseThrow(() -> new IllegalArgumentException("It names none. Set rowcall.newsletter.from"));
            return NewsletterMessage.address(Mailbox.split(from));
        } catch (IllegalArgumentException error) {
            throw stalled(
                    "newsletter " + delivery.newsletterId() + " has no valid sender. " + error.getMessage(), error);
        }
    }

    private static InternetAddress recipient(NewsletterDelivery delivery) throws IOException {
        try {
            Mailbox typed = Mailbox.split(delivery.email());
            return NewsletterMessage.address(
                    new Mailbox(typed.address(), delivery.name().orElse(typed.name())));
        } catch (IllegalArgumentException error) {
            throw new NonRetryableException(String.valueOf(error.getMessage()));
        }
    }

    /** Rests for as long as the trouble has lasted, which doubles the pause each time. */
    private NotAttemptedException stalled(String reason, Exception cause) {
        long since = Objects.requireNonNullElse(stalledSince, System.nanoTime());
        stalledSince = since;
        long rest = Math.min(Math.max(System.nanoTime() - since, SHORTEST_REST.toNanos()), LONGEST_REST.toNanos());
        return new NotAttemptedException(reason, cause, Duration.ofNanos(rest));
    }

    private Duration closeIdleConnections() {
        relay.closeIdle(IDLE);
        return IDLE;
    }
}
