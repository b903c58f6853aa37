package dev.rowcall.engine.port;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a claimed row leaves its claim. */
public sealed interface Outcome {

    Outcome DONE = new Done(null);
    Outcome COMMITTED = new Committed();
    Outcome CANCELLED = new Cancelled(false, null);
    Outcome EXPIRED = new Cancelled(true, null);
    Outcome INTERRUPTED = new Released(Duration.ZERO, true);
    Outcome RELEASED = new Released(Duration.ZERO);

    /** The handler returned, perhaps with a result as JSON. */
    record Done(@Nullable String result) implements Outcome {}

    /** Done, and the handler's own transaction has recorded it. */
    record Committed() implements Outcome {}

    /** The attempt failed and another follows. */
    record Retry(Duration delay, String error, Count count) implements Outcome {

        public Retry(Duration delay, String error) {
            this(delay, error, Count.ONE_MORE);
        }
    }

    /** How many attempts the row has spent after a {@link Retry}. All but the first two are for workflows. */
    enum Count {
        ONE_MORE,
        /** The circuit is open. */
        AS_BEFORE,
        /** The run finished a step, so earlier failures no longer count. */
        ONE,
        /** A step has counted the failure. */
        NONE,
        /** It has failed for good, and its next run is in the stage {@link Stage#FAILING}. */
        NONE_FOR_UNDOING
    }

    /**
     * A workflow waits, with no attempt spent.
     *
     * @param waitsFor the name of its wait; null for the end of all its children
     * @param until null if the wait has no deadline
     * @param wakeAfter the end of one child among others does not wake it before this
     * @param awaited for a race, the names of its signals or children
     * @param takes for operators: what payload each of its signals takes, where that is known
     */
    record Parked(
            @Nullable String waitsFor,
            Instant since,
            @Nullable Instant until,
            Instant wakeAfter,
            List<String> awaited,
            Map<String, String> takes)
            implements Outcome {
        /** A wait for children. */
        public Parked(
                @Nullable String waitsFor,
                Instant since,
                @Nullable Instant until,
                Instant wakeAfter,
                List<String> awaited) {
            this(waitsFor, since, until, wakeAfter, awaited, Map.of());
        }

        /** A wait that only its time ends. */
        public Parked(String waitsFor, Instant since, Instant until) {
            this(waitsFor, since, until, until, List.of());
        }

        /** Whether anything but its time, or a cancel, can end the wait. */
        public boolean mayEndEarly() {
            return until == null || wakeAfter.isBefore(until);
        }
    }

    /** The attempt failed and none follows. */
    record Failed(String error) implements Outcome {}

    /** Ended without being done, and not to be retried. */
    record Cancelled(boolean expired, @Nullable String reason) implements Outcome {}

    /**
     * Given back with no attempt spent. Without a delay, it keeps its place in the queue.
     *
     * @param started whether its handler has worked on it
     */
    record Released(Duration delay, boolean started) implements Outcome {

        public Released(Duration delay) {
            this(delay, false);
        }

        public boolean isSnooze() {
            return started && !delay.isZero();
        }
    }
}
