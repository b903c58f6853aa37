package dev.rowcall.newsletter.smtp;

import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.content.MailTemplate;
import dev.rowcall.newsletter.recipients.Mailbox;
import jakarta.activation.DataHandler;
import jakarta.mail.IllegalWriteException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Date;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One recipient's mail, complete when it is made. */
final class NewsletterMessage extends MimeMessage {
    private static final String CHARSET = StandardCharsets.UTF_8.name();

    /** A line may have 998 characters, and one with no space in it cannot be folded. */
    private static final int LONGEST_SUBJECT = 900;

    private static final int LONGEST_NAME = 100;

    private volatile boolean transmitted;

    NewsletterMessage(Session session, InternetAddress from, InternetAddress to, NewsletterDelivery delivery)
            throws MessagingException {
        super(session);
        setSentDate(Date.from(Instant.now()));
        setFrom(from);
        setRecipient(Message.RecipientType.TO, to);
        setSubject(headerText(delivery.subject(), LONGEST_SUBJECT), CHARSET);
        String domain = from.getAddress().substring(from.getAddress().lastIndexOf('@'));
        setHeader("Message-ID", "<" + delivery.idempotencyKey() + domain + ">");
        Optional<String> unsubscribeUrl = delivery.unsubscribeUrl();
        if (unsubscribeUrl.isPresent()) {
            setHeader("List-Unsubscribe", "<" + unsubscribeUrl.get() + ">");
            setHeader("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
        }
        Body body = Body.of(delivery);
        setHeader("MIME-Version", "1.0");
        setHeader("Content-Type", body.type());
        setHeader("Content-Transfer-Encoding", body.encoding());
        content = body.encoded().getBytes(StandardCharsets.ISO_8859_1);
        modified = false;
        saved = true;
    }

    /** Throws {@link IllegalArgumentException} if the address is invalid. */
    static InternetAddress address(Mailbox mailbox) throws UnsupportedEncodingException {
        String name = mailbox.name();
        return new InternetAddress(
                mailbox.asciiAddress(), name == null ? null : headerText(name, LONGEST_NAME), CHARSET);
    }

    /** Whether the relay has been given the mail's text, and so may have it even if no reply came. */
    boolean wasTransmitted() {
        return transmitted;
    }

    @Override
    public void writeTo(OutputStream out, String @Nullable [] ignoredHeaders) throws IOException, MessagingException {
        transmitted = true;
        super.writeTo(out, ignoredHeaders);
    }

    /** The inherited method would replace the Message-ID and encode the body again. */
    @Override
    public void saveChanges() {}

    /** With {@code allow8bitmime}, the transport would change the headers and leave the body. It gives up on this exception. */
    @Override
    public synchronized void setDataHandler(DataHandler handler) throws MessagingException {
        throw new IllegalWriteException("The mail is encoded already");
    }

    /** A reader's program would decode what looks like an encoded word. */
    private static String headerText(String text, int longest) {
        String line = MailTemplate.oneLine(text).replace("=?", "= ?");
        return line.substring(0, line.offsetByCodePoints(0, Math.min(longest, line.codePointCount(0, line.length()))));
    }
}
