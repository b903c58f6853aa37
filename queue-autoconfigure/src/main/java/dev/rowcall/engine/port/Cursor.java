package dev.rowcall.engine.port;

/** Where the next claim on a lane starts. */
public record Cursor(Lane lane, Position from) {}
