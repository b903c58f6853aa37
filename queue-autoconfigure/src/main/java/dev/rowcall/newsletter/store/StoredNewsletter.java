package dev.rowcall.newsletter.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a newsletter says, and to whom its mails' keys belong.
 *
 * @param token null until it is first sent, where the database gives it no default
 */
public record StoredNewsletter(
        long id,
        String status,
        @Nullable String subject,
        String content,
        @Nullable String sender,
        boolean template,
        @Nullable Instant sendAt,
        @Nullable String token,
        boolean stalled) {}
