package dev.rowcall.engine.port;

/** Where the next claim on a lane starts. */
public record Cursor(long lane, Position from) {}
