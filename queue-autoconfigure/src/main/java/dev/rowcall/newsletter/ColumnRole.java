package dev.rowcall.newsletter;

/** What a column of a recipient file is read as. */
public enum ColumnRole {
    /** The recipient's address. */
    ADDRESS,
    /** The recipient's name, or a part of it. */
    NAME,
    /** Whether this person wants the mail. Only a value that is known to mean yes is mailed. */
    CONSENT,
    /** Whether this person has unsubscribed, bounced or the like. Only a blank or a no is mailed. */
    OPT_OUT,
    /** Something else, such as an order or a paid plan. It leaves nobody out. */
    OTHER,
    /** Neither its heading nor its values say what it is about. It leaves nobody out. */
    UNREAD
}
