package dev.rowcall;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The attempt that a handler is running. Any thread may read it. */
public interface JobContext {

    /** The job's id, which is unique only within its database. */
    long id();

    /** For a service that drops repeated requests: the same on every attempt, and unlike any other job's, also in another or a restored database. */
    String idempotencyKey();

    /** The name of its {@linkplain QueueDatabaseRegistry database}. That of the application's own is {@code main}, unless it was given another. */
    String database();

    String queue();

    /** Counts from 1. A run that was lost with its node is repeated under the same number. Inside a workflow's step, it counts that step's attempts. */
    int attempt();

    int maxAttempts();

    Map<String, String> headers();

    Optional<String> partition();

    /**
     * Whether the attempt is over: it was cancelled, it timed out, its lease was lost, or the node's shutdown grace ended. The handler's
     * thread is interrupted at the same moment. The handler should return soon; its result no longer counts.
     */
    boolean isStopRequested();

    /**
     * Postpones the job when the handler returns, with no attempt spent. The job keeps its keys. A transactional
     * listener's writes are rolled back. If the handler throws after all, the attempt fails as usual.
     */
    void snooze(Duration delay);

    /**
     * Says how far the run is, for {@link JobInfo#progress()}. It returns at once, and the latest report is stored within
     * a moment, outside the handler's transaction. A newsletter delivery has no progress.
     *
     * @param percent from 0 to 100
     * @param message cut to 500 characters
     */
    void reportProgress(int percent, String message);

    /** The group that this job is the follow-up of, with how many of its jobs failed. It reads the database. */
    Optional<GroupInfo> finishedGroup();
}
