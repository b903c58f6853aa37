package dev.rowcall;

import java.time.Instant;
import java.util.Optional;

/** A change of all jobs that matched a filter, as it was when it was read. */
public interface BulkAction {

    long id();

    /** What was asked for, in words. */
    String description();

    Instant askedAt();

    /** How many jobs matched then, in a status that the action applies to. */
    long total();

    /** How many of those it has come to. */
    long handled();

    /** How many it has changed. The others no longer matched, or the call for one job would have returned false. */
    long changed();

    Optional<Instant> finishedAt();
}
