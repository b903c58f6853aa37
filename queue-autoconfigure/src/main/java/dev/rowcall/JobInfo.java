package dev.rowcall;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A job as it was when it was read. Times are by the database's clock. */
public interface JobInfo {

    long id();

    String queue();

    JobStatus status();

    int priority();

    /** The payload, as JSON. This and the other stored values are decoded when they are asked for, if there is a {@link PayloadCodec}. */
    String payload();

    Map<String, String> headers();

    /** See {@link JobOptions#withTag}. */
    Set<String> tags();

    Optional<String> uniqueKey();

    Optional<String> orderKey();

    /** The first 100 signals that are stored for it. If it has ended, it never took them. */
    List<UntakenSignal> untakenSignals();

    /** Whether it is {@code FAILED}, and the later jobs of its order key wait until it is retried, cancelled or deleted. */
    boolean holdsOrderKey();

    Optional<String> partition();

    /** The group that it is a member of. */
    Optional<Long> groupId();

    /** What its listener returned, as JSON. */
    Optional<String> result();

    /** The records of a {@link Workflow}, in the order in which it first came to them. */
    List<StepInfo> steps();

    /** The sleep, signal or child that a {@code WAITING} workflow is waiting for. */
    Optional<StepInfo> waitingFor();

    /** If that is a race: the names of its signals or children. */
    List<String> awaited();

    /** Counts from 1, and rises with each {@link Workflow#continueWith}. */
    long round();

    /** What a workflow has last {@linkplain Workflow#publishState published}, as JSON. */
    Optional<String> state();

    /** The workflow that enqueued it as a child. */
    Optional<Long> parentId();

    /** What its latest run last reported. */
    Optional<JobProgress> progress();

    /** How many attempts were made, a running one included. */
    int attempts();

    /** How often the job was taken over from a node that lost its lease. */
    int recoveries();

    /** Why the latest failed attempt failed: the exception with its stack trace, cut to 8,000 characters. */
    Optional<String> lastError();

    /** Whether it is {@code CANCELLED} because of its {@linkplain JobOptions#withExpiry expiry}. {@link #lastError()} then says so. */
    boolean expired();

    /** Its latest 25 runs that failed, snoozed or were recovered, oldest first. */
    List<JobAttempt> history();

    /** When the current or next attempt is due. */
    Instant runAt();

    Instant enqueuedAt();

    /** The node that enqueued it, or the database user who called {@code rowcall_enqueue}. */
    String enqueuedBy();

    /** The node that claimed it last. */
    Optional<String> processedBy();

    /** When it was last claimed. */
    Optional<Instant> claimedAt();

    /** When it became {@code DONE}, {@code FAILED} or {@code CANCELLED}. */
    Optional<Instant> finishedAt();
}
