package dev.rowcall;

/** What a handler last said about how far it is: 0 to 100 percent, and up to 500 characters, which may be none. */
public record JobProgress(int percent, String message) {}
