package dev.rowcall.newsletter.smtp;

import dev.rowcall.engine.Errors;
import jakarta.mail.MessagingException;
import java.util.regex.Pattern;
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

    /** Relays say these of any recipient, with the same codes as for a bad mailbox. A full mailbox is not among them. */
    private static final Pattern ABOUT_THE_SENDER = Pattern.compile(
            "\\b(5\\.4\\.5|5\\.1\\.[78]|5\\.3\\.4|5\\.7\\.(26|60)|4\\.7\\.28)\\b|(sending|daily|message|hourly|relay) (quota|limit|rate)"
                    + "|^\\d+ (?!.*(mailbox|inbox|recipient|user|account|over|\\.2\\.2)).*quota|throttling|authentication (is )?required"
                    + "|relay(ing)? (access )?(denied|not permitted|not allowed)|unable to relay|sender address rejected|address is not verified"
                    + "|sender identity|SendAsDenied|sending (is )?(paused|suspended)|not authorized to perform|(client host|helo command) rejected",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern ADDRESS = Pattern.compile("(?<!\\S)[^\\s@]*+@\\S+");

    static Fault of(MessagingException error, NewsletterMessage message) {
        for (Throwable cause : Errors.chain(error).toList()) {
            if (cause instanceof SMTPAddressFailedException refused) {
                return ofReply(refused.getReturnCode(), refused);
            }
            if (cause instanceof SMTPSendFailedException refused && refused.getReturnCode() > 0) {
                int code = refused.getReturnCode();
                return code != CLOSING && refused.getCommand().startsWith("MAIL") ? SENDER : ofReply(code, refused);
            }
        }
        return message.wasTransmitted() ? UNCONFIRMED : CONNECTION;
    }

    boolean leavesConnectionUsable() {
        return this == RECIPIENT || this == MESSAGE;
    }

    private static Fault ofReply(int code, MessagingException reply) {
        if (code == CLOSING || code < 400) {
            return CONNECTION;
        }
        // A reply may quote the recipient, whose address can hold any word.
        String words = ADDRESS.matcher(String.valueOf(reply.getMessage())).replaceAll("");
        if (code == NEEDS_LOGIN || ABOUT_THE_SENDER.matcher(words).find()) {
            return SENDER;
        }
        return code >= 500 ? RECIPIENT : MESSAGE;
    }
}
