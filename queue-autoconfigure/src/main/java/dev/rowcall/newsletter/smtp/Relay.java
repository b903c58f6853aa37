package dev.rowcall.newsletter.smtp;

import dev.rowcall.engine.Errors;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.Properties;
import org.springframework.mail.MailAuthenticationException;
import org.springframework.mail.MailSendException;
import org.springframework.mail.javamail.JavaMailSender;

/** A way to hand a mail over. */
interface Relay {

    Session session();

    void send(NewsletterMessage message) throws MessagingException;

    /** Closes the connections that have not been used for so long. */
    default void closeIdle(Duration idle) {}

    /** Goes through the application's own sender, whatever that does. */
    static Relay through(JavaMailSender sender) {
        Session session = Session.getInstance(new Properties());
        return new Relay() {
            @Override
            public Session session() {
                return session;
            }

            @Override
            public void send(NewsletterMessage message) throws MessagingException {
                try {
                    sender.send(message);
                } catch (MailSendException error) {
                    Exception[] causes = error.getMessageExceptions();
                    Exception cause = causes.length > 0 ? causes[0] : error;
                    if (Errors.chain(cause)
                            .noneMatch(link -> link instanceof MessagingException || link instanceof IOException)) {
                        // Not SMTP's, so there is no telling whose problem it is. It spends an attempt, as a listener's
                        // would.
                        throw error;
                    }
                    throw new MessagingException("The mail was not sent", cause);
                } catch (MailAuthenticationException error) {
                    throw new MessagingException("The mail was not sent", error);
                }
            }
        };
    }
}
