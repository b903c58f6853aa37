package dev.rowcall.newsletter.smtp;

import jakarta.mail.Session;
import java.time.Duration;

/** A way to hand a mail over. */
interface Relay {

    Session session();

    void send(NewsletterMessage message) throws SmtpFailure, InterruptedException;

    /** Closes the connections that have not been used for so long. */
    default void closeIdle(Duration idle) {}

    default void close() {}
}
