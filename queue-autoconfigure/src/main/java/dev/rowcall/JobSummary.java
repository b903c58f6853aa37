package dev.rowcall;

import java.time.Instant;
import java.util.Optional;

/** A job in a list. {@link JobAdmin#find} has the rest. */
public interface JobSummary {

    long id();

    String queue();

    JobStatus status();

    Optional<String> partition();

    int attempts();

    /** When the current or next attempt is due. */
    Instant runAt();

    /** When it got its status. */
    Instant changedAt();

    /** The first 160 characters of its payload. */
    String payloadStart();

    /** The beginning of its latest error, without the exception's package. */
    Optional<String> errorStart();
}
