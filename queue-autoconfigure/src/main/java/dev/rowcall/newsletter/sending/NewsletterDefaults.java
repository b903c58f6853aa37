package dev.rowcall.newsletter.sending;

import org.jspecify.annotations.Nullable;

/** What applies where a newsletter names no subject or sender. */
public record NewsletterDefaults(String subject, @Nullable String from) {}
