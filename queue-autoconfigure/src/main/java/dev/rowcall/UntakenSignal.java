package dev.rowcall;

import java.time.Instant;
import java.util.Optional;

/** A signal that was stored for a job, which has not taken it. */
public interface UntakenSignal {

    /** The job that it was sent to. */
    long jobId();

    String name();

    /** As JSON. */
    String payload();

    Instant sentAt();

    /** Why the workflow could not read it, if it has tried. It tries again each time that it comes to a wait of this name. */
    Optional<String> error();
}
