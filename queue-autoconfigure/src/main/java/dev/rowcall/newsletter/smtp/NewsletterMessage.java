package dev.rowcall.newsletter.smtp;

import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.recipients.Mailbox;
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
import java.util.Base64;
import java.util.Date;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One recipient's mail, complete when it is made. Its body is handed over already encoded, since Jakarta Mail's own
 * encoding searches the class path for every part, which costs more than sending it.
 */
final class NewsletterMessage extends MimeMessage {

    private static final String CHARSET = StandardCharsets.UTF_8.name();
    private static final int MAX_LINE = 990;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}\\u0085\\u2028\\u2029]+");
    private static final Pattern HTML = Pattern.compile(
            "<(!doctype|html|body|p|div|br|a|h[1-6]|table|span|img|b|i|strong|em|ul|ol)(\\s[^<>@]*|/)?>|</[a-z]+>",
            Pattern.CASE_INSENSITIVE);

    private volatile boolean transmitted;

    /** A newsletter's content as it goes on the wire, which all its mails share. */
    @SuppressWarnings("ArrayRecordComponent")
    record Body(String content, String type, String encoding, byte[] bytes) {

        static Body of(String content) {
            String type = (HTML.matcher(content).find() ? "text/html" : "text/plain") + "; charset=" + CHARSET;
            byte[] text = content.replaceAll("\\r\\n?|\\n", "\r\n").getBytes(StandardCharsets.UTF_8);
            boolean plain = content.chars().allMatch(character -> character < 127)
                    && content.lines().allMatch(line -> line.length() < MAX_LINE);
            return plain
                    ? new Body(content, type, "7bit", text)
                    : new Body(content, type, "base64", Base64.getMimeEncoder().encode(text));
        }
    }

    NewsletterMessage(Session session, InternetAddress from, InternetAddress to, NewsletterDelivery delivery, Body body)
            throws MessagingException {
        super(session);
        setSentDate(Date.from(Instant.now()));
        setFrom(from);
        setRecipient(Message.RecipientType.TO, to);
        setSubject(oneLine(delivery.subject()), CHARSET);
        String domain = from.getAddress().substring(from.getAddress().lastIndexOf('@'));
        setHeader("Message-ID", "<" + delivery.key() + domain + ">");
        setHeader("MIME-Version", "1.0");
        setHeader("Content-Type", body.type());
        setHeader("Content-Transfer-Encoding", body.encoding());
        content = body.bytes();
        modified = false;
        saved = true;
    }

    /** Throws {@link IllegalArgumentException} if the address is invalid. */
    static InternetAddress address(Mailbox mailbox) throws UnsupportedEncodingException {
        String name = mailbox.name();
        return new InternetAddress(mailbox.asciiAddress(), name == null ? null : oneLine(name), CHARSET);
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

    private static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }
}
