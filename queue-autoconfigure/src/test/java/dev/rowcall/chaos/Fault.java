package dev.rowcall.chaos;

/** A fault that struck one node, or all of them through their database, between two times in milliseconds. */
record Fault(Kind kind, int node, long start, long end) {

    enum Kind {
        KILL,
        FREEZE,
        RESTART,
        DATABASE_CRASH,
        CUT,
        SWALLOW
    }
}
