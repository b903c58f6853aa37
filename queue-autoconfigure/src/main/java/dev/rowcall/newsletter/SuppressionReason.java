package dev.rowcall.newsletter;

/** Why an address is not mailed. */
public enum SuppressionReason {
    UNSUBSCRIBED,
    BOUNCED,
    /** Its owner reported a mail as spam. */
    COMPLAINED,
    /** The application decided so. */
    BLOCKED
}
