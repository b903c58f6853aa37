package dev.rowcall;

import java.time.Instant;
import java.util.Optional;

/** A circuit that {@link QueueListener#breakAfter()} has opened, as it was when it was read. */
public interface CircuitInfo {

    String queue();

    /** Empty for the queue's jobs that have none. */
    Optional<String> partition();

    Instant openedAt();

    /** The earliest time at which another job tries. */
    Instant nextProbeAt();

    /** Of the latest failure, in one line. */
    String error();
}
