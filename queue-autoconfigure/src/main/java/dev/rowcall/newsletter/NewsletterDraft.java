package dev.rowcall.newsletter;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a newsletter says and who it is from. Immutable. */
public final class NewsletterDraft {

    private static final int MAX_SUBJECT = 500;
    private static final int MAX_CONTENT = 2_000_000;

    private final String subject;
    private final String content;
    private final @Nullable String from;

    private final boolean template;

    private NewsletterDraft(String subject, String content, @Nullable String from, boolean template) {
        this.template = template;
        this.subject = subject;
        this.content = content;
        this.from = from;
    }

    /**
     * A draft from {@code rowcall.newsletter.from}. Subject and content are Mustache templates, with the fields
     * {@code name}, {@code email}, {@code unsubscribeUrl} and the recipient file's columns.
     *
     * @param subject one line of up to 500 characters
     * @param content HTML or plain text, of up to 2,000,000 characters
     */
    public static NewsletterDraft of(String subject, String content) {
        return new NewsletterDraft(line("subject", subject), text("content", content, MAX_CONTENT), null, true);
    }

    /** Names the sender, bare or as {@code Name <address>}. */
    public NewsletterDraft withFrom(String from) {
        return new NewsletterDraft(subject, content, line("sender", from), template);
    }

    /** With false, subject and content are sent as they are, braces and all, and with no plain-text part. */
    public NewsletterDraft withTemplate(boolean template) {
        return new NewsletterDraft(subject, content, from, template);
    }

    public boolean isTemplate() {
        return template;
    }

    public String subject() {
        return subject;
    }

    public String content() {
        return content;
    }

    public Optional<String> from() {
        return Optional.ofNullable(from);
    }

    private static String line(String what, String value) {
        String line = text(what, value, MAX_SUBJECT).strip();
        if (line.lines().count() > 1) {
            throw new IllegalArgumentException("The " + what + " has a line break. Put it on one line");
        }
        return line;
    }

    private static String text(String what, @Nullable String value, int limit) {
        if (value == null || value.isBlank()) {
            throw new IllegalArgumentException("The " + what + " is blank");
        }
        if (value.length() > limit) {
            throw new IllegalArgumentException(
                    "The %s has %d characters; the limit is %d".formatted(what, value.length(), limit));
        }
        if (value.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("The " + what + " has a NUL character, which a mail cannot hold");
        }
        return value;
    }
}
