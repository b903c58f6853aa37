package dev.rowcall.newsletter;

/** A recipient file was refused as a whole. The message says why and what to do, in words fit for whoever sent it. */
public class RecipientFileException extends IllegalArgumentException {

    private static final long serialVersionUID = 1L;

    public RecipientFileException(String message) {
        super(message);
    }

    public RecipientFileException(String message, Throwable cause) {
        super(message, cause);
    }
}
