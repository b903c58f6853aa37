package dev.rowcall.newsletter;

/** Where one recipient's mail is. */
public enum RecipientStatus {
    NOT_SENT,
    PROCESSING,
    SENT,
    /** Refused for good, or its attempts are spent. */
    FAILED,
    /** Suppressed after it was added. */
    SKIPPED,
    /** Another program stored a status that Rowcall does not know. */
    UNKNOWN
}
