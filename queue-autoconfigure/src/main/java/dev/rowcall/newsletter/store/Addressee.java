package dev.rowcall.newsletter.store;

import org.jspecify.annotations.Nullable;

/** Whom a mail goes to: the address as it was typed, and the values of the template's fields as JSON. */
public record Addressee(
        String email, @Nullable String name, @Nullable String fields) {}
