package dev.rowcall.newsletter;

/** Where a newsletter is. {@code NOT_SENT}, {@code PROCESSING} and {@code SENT} follow from its recipients. */
public enum NewsletterStatus {
    /** Not started. */
    DRAFT,
    /** Started, and no recipient has been taken yet. */
    NOT_SENT,
    /** Some recipients have been taken, and some have no final outcome yet. */
    PROCESSING,
    /** Every recipient is sent, failed or skipped. One that is added later reopens it. */
    SENT,
    PAUSED,
    CANCELLED,
    /** Another program stored a status that Rowcall does not know. Nothing is sent. */
    UNKNOWN
}
