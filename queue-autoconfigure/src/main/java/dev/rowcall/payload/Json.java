package dev.rowcall.payload;

/** A payload for code that passes it on as it was written. */
public record Json(String text) {}
