package dev.rowcall.chaos;

import java.util.List;

/** A handler's run, between two times in milliseconds. One that never ended has the largest end time. */
record Run(int node, long start, long end, boolean failedOnPurpose) {
    /** How long an outcome may take to be committed, and a node to replace its connections, on a busy machine. */
    private static final long MARGIN_MILLIS = 2_000;

    boolean succeeded() {
        return end != Long.MAX_VALUE && !failedOnPurpose;
    }

    /** Whether a fault struck its node while it, or the commit of its outcome, was under way. */
    boolean wasStruck(List<Fault> faults) {
        return faults.stream().anyMatch(this::wasStruckBy);
    }

    private boolean wasStruckBy(Fault fault) {
        boolean itsNode = fault.kind() == Fault.Kind.DATABASE_CRASH || fault.node() == node;
        if (end == Long.MAX_VALUE) {
            return itsNode && fault.kind() == Fault.Kind.KILL && start <= fault.end();
        }
        // A clean restart drains its handlers, and so excuses nothing.
        return itsNode
                && fault.kind() != Fault.Kind.RESTART
                && fault.start() <= end + MARGIN_MILLIS
                && start <= fault.end() + MARGIN_MILLIS;
    }
}
