package dev.rowcall;

/** Thrown by a handler, directly or as a cause, to end its job {@code FAILED} at once, whatever attempts remain. */
public class NonRetryableException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public NonRetryableException(String message) {
        super(message);
    }

    public NonRetryableException(String message, Throwable cause) {
        super(message, cause);
    }
}
