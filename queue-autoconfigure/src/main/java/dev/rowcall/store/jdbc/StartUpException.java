package dev.rowcall.store.jdbc;

import org.jspecify.annotations.Nullable;

/** Stops start-up. Spring Boot shows it as a description and an action, with no stack trace. */
public final class StartUpException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    private final String description;
    private final String action;

    public StartUpException(String description, String action) {
        this(description, action, null);
    }

    public StartUpException(String description, String action, @Nullable Throwable cause) {
        super(description + " " + action, cause);
        this.description = description;
        this.action = action;
    }

    public String description() {
        return description;
    }

    public String action() {
        return action;
    }
}
