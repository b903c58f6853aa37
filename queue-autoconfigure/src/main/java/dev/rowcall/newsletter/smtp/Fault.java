package dev.rowcall.newsletter.smtp;

import dev.rowcall.engine.Errors;
import jakarta.mail.MessagingException;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/** Whose problem it is that a mail was not taken. */
enum Fault {
    /** Refused for good: this recipient fails. */
    RECIPIENT,
    /** Refused for now: this mail is retried. */
    MESSAGE,
    /** The connection ended before the relay had the mail. */
    CONNECTION,
    /** The connection ended after the mail's text had gone out, so the relay may have it. */
    UNCONFIRMED,
    /** Nothing can be sent until the relay or its settings change. */
    SENDER;

    private static final int CLOSING = 421;
    private static final int NEEDS_LOGIN = 530;

    static Fault of(MessagingException error, NewsletterMessage message) {
        for (Throwable cause : Errors.chain(error).toList()) {
            if (cause instanceof SMTPAddressFailedException refused) {
                return ofReply(refused.getReturnCode());
            }
            if (cause instanceof SMTPSendFailedException refused && refused.getReturnCode() > 0) {
                int code = refused.getReturnCode();
                return code != CLOSING && refused.getCommand().startsWith("MAIL") ? SENDER : ofReply(code);
            }
        }
        return message.wasTransmitted() ? UNCONFIRMED : CONNECTION;
    }

    boolean leavesConnectionUsable() {
        return this == RECIPIENT || this == MESSAGE;
    }

    private static Fault ofReply(int code) {
        if (code == CLOSING || code < 400) {
            return CONNECTION;
        }
        if (code == NEEDS_LOGIN) {
            return SENDER;
        }
        return code >= 500 ? RECIPIENT : MESSAGE;
    }
}
