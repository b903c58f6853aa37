package dev.rowcall;

import java.time.Instant;
import java.util.Optional;

/** What a {@link Workflow} has recorded of one call. */
public interface StepInfo {

    /** Which call it was. */
    enum Kind {
        STEP,
        SLEEP,
        SIGNAL,
        CHILD,
        COMPENSATION
    }

    /** How far it has come. */
    enum State {
        /** A compensation that has not been needed. */
        REGISTERED,
        /** For its time, its signal, its child, or its next attempt. It stays so if the workflow ends meanwhile. */
        WAITING,
        DONE,
        /** No signal came in time. */
        TIMED_OUT,
        /** For good. For a child, also if it was deleted. */
        FAILED,
        /** A child that was cancelled. */
        CANCELLED
    }

    String name();

    Kind kind();

    State state();

    /** How often a step's or compensation's work has run to its end or thrown. */
    int attempts();

    Instant startedAt();

    /** When a sleep ends, a signal's wait times out, or the next attempt is due. */
    Optional<Instant> dueAt();

    Optional<Instant> endedAt();

    Optional<Long> childId();

    /** Of its latest failed attempt, or of its child, cut to 2,000 characters. */
    Optional<String> error();

    /** For a race that has been won: the name of that signal or child. */
    Optional<String> winner();
}
