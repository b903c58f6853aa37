package dev.rowcall;

/** What a handler last said about how far it is. */
public interface JobProgress {
    /** From 0 to 100. */
    int percent();

    /** Up to 500 characters, which may be none. */
    String message();
}
