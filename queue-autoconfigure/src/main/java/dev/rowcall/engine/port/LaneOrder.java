package dev.rowcall.engine.port;

/** Which lane of a queue is served next. */
public enum LaneOrder {
    HIGHEST_FIRST,
    IN_TURN
}
