package dev.rowcall.sample;

import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Properties;

/** A mail in the inbox. It is parsed only when someone looks at it. */
public final class Mail {

    private static final Session SESSION = Session.getInstance(new Properties());

    private final long number;
    private final String recipient;
    private final byte[] source;

    Mail(long number, String recipient, byte[] source) {
        this.number = number;
        this.recipient = recipient;
        this.source = source;
    }

    public long number() {
        return number;
    }

    public String recipient() {
        return recipient;
    }

    public String subject() throws MessagingException {
        return message().getSubject();
    }

    MimeMessage message() throws MessagingException {
        return new MimeMessage(SESSION, new ByteArrayInputStream(source));
    }

    public String source() {
        return new String(source, StandardCharsets.UTF_8);
    }
}
