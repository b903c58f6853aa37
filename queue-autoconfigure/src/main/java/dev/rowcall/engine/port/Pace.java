package dev.rowcall.engine.port;

import java.time.Duration;

/** Spaces the starts of one queue's jobs in all databases together. */
public interface Pace {

    Pace NONE = new Pace() {};

    /** Takes up to so many starts, and returns how many. It may read a database. */
    default int take(int wanted) {
        return wanted;
    }

    /** For starts that a claim has found no rows for. */
    default void giveBack(int unused) {}

    /** After it has given none. */
    default Duration untilNext() {
        return Duration.ZERO;
    }
}
