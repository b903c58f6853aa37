package dev.rowcall;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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

    /** See {@link JobOptions#withTag}. Jobs that the listener enqueues itself do not inherit them. */
    Set<String> tags();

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

    /**
     * Stores where the job has got to, in the place of what it stored before, by the rules for payloads. It joins the calling
     * thread's transaction, and so commits exactly if the work in that does. Without one, it commits on its own.
     *
     * @throws IllegalStateException if another node has taken the job over. That is checked again at the commit, which then fails
     */
    void checkpoint(Object value);

    /** What this or an earlier attempt has last stored, also before a {@link JobQueue#retry}. It reads the database. */
    <T> Optional<T> lastCheckpoint(Class<T> type);

    /** The group that this job is the follow-up of, with how many of its jobs failed. It reads the database. */
    Optional<GroupInfo> finishedGroup();
}
