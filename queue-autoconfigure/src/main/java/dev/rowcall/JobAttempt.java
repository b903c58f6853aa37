package dev.rowcall;

import java.time.Instant;
import java.util.Optional;

/** A run of a job that did not complete it. Times are by the database's clock. */
public interface JobAttempt {

    /** How a run ended. */
    enum Ending {
        /** The handler threw or timed out. */
        FAILED,
        /** The handler called {@link JobContext#snooze}. */
        SNOOZED,
        /** Its node lost the lease, and another took the job back. The handler may not have started. */
        RECOVERED
    }

    /** As {@link JobContext#attempt()} was. Only a failure spends the number, and a {@code retry} starts again at 1. */
    int number();

    Ending ending();

    /** The node that had claimed the job. */
    String node();

    Instant claimedAt();

    Instant endedAt();

    /** For a failure, the exception with its stack trace, cut to 2,000 characters. */
    Optional<String> error();
}
