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

    /** How many it has changed at once. The others were {@link #askedToStop()}, no longer matched, or the call for one job would have returned false. */
    long changed();

    /** How many were under way when it cancelled them. Each ends {@code CANCELLED}, or {@code DONE} if its handler finishes. */
    long askedToStop();

    /** Whether {@link JobAdmin#stopBulkAction} has ended it early. */
    boolean stopped();

    Optional<Instant> finishedAt();
}
