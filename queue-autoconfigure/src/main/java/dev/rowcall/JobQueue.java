package dev.rowcall;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Adds jobs and manages single ones. Safe to share between threads.
 *
 * <p>Every method joins the calling thread's transaction on the queue's database, so a job exists exactly when that
 * transaction commits. Without one, the method commits on its own. Bad input is refused with an
 * {@link IllegalArgumentException} before any SQL runs, which leaves the caller's transaction usable; a write in a
 * read-only transaction, with an {@link IllegalStateException}.
 */
public interface JobQueue {

    /** Adds a job that is due at once, and returns its id. The payload may take up to 1 MiB as JSON. */
    default long enqueue(String queue, Object payload) {
        return enqueue(queue, payload, JobOptions.defaults());
    }

    /** Adds a job and returns its id. */
    long enqueue(String queue, Object payload, JobOptions options);

    /** Adds one job per payload, all or none, and returns their ids in the same order. */
    default List<Long> enqueueAll(String queue, Collection<?> payloads) {
        return enqueueAll(queue, payloads, JobOptions.defaults());
    }

    /** Adds one job per payload, all or none, each with these options, and returns their ids in the same order. */
    List<Long> enqueueAll(String queue, Collection<?> payloads, JobOptions options);

    /** The job as it is now; empty if it never existed or its retention has passed. */
    Optional<JobInfo> find(long id);

    /**
     * Makes a {@code FAILED} or {@code CANCELLED} job due now, with all its attempts.
     *
     * @return false, with nothing changed, if there is no such job in one of those states
     */
    boolean retry(long id);

    /**
     * Cancels a job that no node has claimed.
     *
     * @return false, with nothing changed, if there is no such job or it is running or has ended
     */
    boolean cancel(long id);

    /**
     * Deletes a queue's jobs that ended in this status at least {@code olderThan} ago. Outside a transaction, each
     * batch of them commits on its own.
     *
     * @param status {@code DONE}, {@code FAILED} or {@code CANCELLED}
     * @return how many were deleted
     */
    long purge(String queue, JobStatus status, Duration olderThan);
}
