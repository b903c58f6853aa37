package dev.rowcall.newsletter.smtp;

import dev.rowcall.JobContext;
import dev.rowcall.JobHandler;
import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.relay.RefusalException;
import dev.rowcall.newsletter.relay.Standing;
import dev.rowcall.task.Task;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.util.StringUtils;

/** Sends each recipient's mail through the relay of {@code spring.mail.*}. */
public final class SmtpSender implements JobHandler<NewsletterDelivery>, AutoCloseable {

    private static final Duration IDLE = Duration.ofSeconds(5);

    private final Relay relay;
    private final Task idleConnections =
            new Task("smtp-idle", this::closeIdleConnections).withRoundsOfUpTo(Duration.ofHours(1));

    private SmtpSender(Relay relay) {
        this.relay = relay;
    }

    /** Spring Boot's sender connects anew for each mail, so only its settings are used. */
    public static SmtpSender withSettingsOf(JavaMailSenderImpl sender, int messagesPerConnection) {
        String protocol = StringUtils.hasLength(sender.getProtocol()) ? sender.getProtocol() : "smtp";
        return Set.of("smtp", "smtps").contains(protocol)
                ? new SmtpSender(new PooledRelay(sender, protocol, messagesPerConnection))
                : through(sender);
    }

    public static SmtpSender through(JavaMailSender sender) {
        return new SmtpSender(new ApplicationsRelay(sender));
    }

    public Task task() {
        return idleConnections;
    }

    @Override
    public void handle(NewsletterDelivery delivery, JobContext job)
            throws IOException, MessagingException, InterruptedException {
        NewsletterMessage message =
                new NewsletterMessage(relay.session(), sender(delivery), recipient(delivery), delivery);
        try {
            relay.send(message);
        } catch (SmtpFailure failure) {
            throw explain(failure);
        }
    }

    @Override
    public void close() {
        relay.close();
    }

    private static InternetAddress sender(NewsletterDelivery delivery) throws IOException {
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

    private static RuntimeException explain(SmtpFailure failure) {
        if (failure.isUnconfirmed()) {
            return new IllegalStateException(
                    "Possible duplicate: the relay was given the mail but did not confirm it: " + failure.words(),
                    failure);
        }
        if (failure.isBeforeRecipient()) {
            return stalled("the relay takes no mail: " + failure.words(), failure);
        }
        return failure.namesMailbox()
                ? new NonRetryableException(Standing.REFUSED.describe(failure.words()), failure)
                : new RefusalException(failure.words(), failure.isTemporary(), failure);
    }

    private static NotAttemptedException stalled(String reason, Exception cause) {
        return new NotAttemptedException(reason, cause, Duration.ZERO);
    }

    private Duration closeIdleConnections() {
        relay.closeIdle(IDLE);
        return IDLE;
    }
}
