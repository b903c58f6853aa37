package dev.rowcall.newsletter.smtp;

import dev.rowcall.task.Errors;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import java.io.IOException;
import java.util.Properties;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.springframework.mail.MailAuthenticationException;
import org.springframework.mail.MailSendException;
import org.springframework.mail.javamail.JavaMailSender;

/** Goes through the application's own sender, whatever that does, and reads the relay's reply from what it throws. */
final class ApplicationsRelay implements Relay {

    private final JavaMailSender sender;
    private final Session session = Session.getInstance(new Properties());

    ApplicationsRelay(JavaMailSender sender) {
        this.sender = sender;
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public void send(NewsletterMessage message) throws SmtpFailure {
        try {
            sender.send(message);
        } catch (MailSendException error) {
            Exception[] causes = error.getMessageExceptions();
            Exception cause = causes.length > 0 ? causes[0] : error;
            if (Errors.chain(cause)
                    .noneMatch(link -> link instanceof MessagingException || link instanceof IOException)) {
                // Not SMTP's, so there is no telling whose problem it is. It spends an attempt, as a listener's would.
                throw error;
            }
            throwUnlessAccepted(cause, message);
        } catch (MailAuthenticationException error) {
            throw new SmtpFailure(SmtpFailure.Stage.SENDER, 0, Errors.words(error), error);
        }
    }

    /** Jakarta Mail also throws for a 251 after the text, and for any success with {@code reportsuccess}. */
    private static void throwUnlessAccepted(Exception error, NewsletterMessage message) throws SmtpFailure {
        SmtpFailure.Stage stage = message.wasTransmitted() ? SmtpFailure.Stage.TEXT : SmtpFailure.Stage.RECIPIENT;
        for (Throwable cause : Errors.chain(error).toList()) {
            if (cause instanceof SMTPAddressFailedException refused) {
                throw new SmtpFailure(stage, refused.getReturnCode(), Errors.words(refused), error);
            }
            if (cause instanceof SMTPSendFailedException reply) {
                if (stage == SmtpFailure.Stage.TEXT && reply.getReturnCode() / 100 == 2) {
                    return;
                }
                boolean ofSender = String.valueOf(reply.getCommand()).startsWith("MAIL");
                throw new SmtpFailure(
                        ofSender ? SmtpFailure.Stage.SENDER : stage, reply.getReturnCode(), Errors.words(reply), error);
            }
        }
        throw new SmtpFailure(stage, 0, Errors.words(error), error);
    }
}
