package dev.rowcall;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.core.ParameterizedTypeReference;

/**
 * Adds jobs, and steers them and their queues from any node. Safe to share between threads.
 *
 * <p>Every method joins the calling thread's transaction on the queue's database, so a job exists exactly when that
 * transaction commits. Without one, the method commits on its own. Bad input is refused with an
 * {@link IllegalArgumentException} before any SQL runs, which leaves the caller's transaction usable; a write in a
 * read-only transaction or on a connection to another database, with an {@link IllegalStateException}.
 */
public interface JobQueue {

    /**
     * The same calls for one {@linkplain QueueDatabaseRegistry database}, which each of them looks up by this name. They join
     * a transaction that can reach it, and refuse to write in any other.
     */
    JobQueue in(String database);

    /** Adds a job that is due at once, and returns its id. The payload may take up to 1 MiB as JSON. */
    default long enqueue(String queue, Object payload) {
        return enqueue(queue, payload, JobOptions.defaults());
    }

    /** Adds a job and returns its id. */
    long enqueue(String queue, Object payload, JobOptions options);

    /** As {@link #enqueue}, to the queue that the payload's {@link QueueName} names. */
    default long submit(Object payload) {
        return submit(payload, JobOptions.defaults());
    }

    long submit(Object payload, JobOptions options);

    /** As {@link #enqueueAll}, for payloads that all have the same {@link QueueName}. */
    default List<Long> submitAll(Collection<?> payloads) {
        return submitAll(payloads, JobOptions.defaults());
    }

    List<Long> submitAll(Collection<?> payloads, JobOptions options);

    /** Adds one job per payload, all or none, and returns their ids in the same order. */
    default List<Long> enqueueAll(String queue, Collection<?> payloads) {
        return enqueueAll(queue, payloads, JobOptions.defaults());
    }

    /** Adds one job per payload, all or none, each with these options, and returns their ids in the same order. */
    List<Long> enqueueAll(String queue, Collection<?> payloads, JobOptions options);

    /** As {@link #enqueueAll}, with options for each payload, such as its key. Two such calls never deadlock. */
    <T> List<Long> enqueueEach(String queue, Collection<T> payloads, Function<? super T, JobOptions> options);

    /**
     * Adds one job per payload as a group, and returns the group's id. With {@link JobOptions#withFollowUp}, one more job
     * runs once they have all ended, however they did. It gets their partition, priority, headers and tags.
     */
    long enqueueGroup(String queue, Collection<?> payloads, JobOptions options);

    /** The group as it is now; empty if it never existed, or has finished and its retention has passed. */
    Optional<GroupInfo> findGroup(long id);

    /** The job as it is now; empty if it never existed or its retention has passed. */
    Optional<JobInfo> find(long id);

    /** The queue's job with this unique key that has not ended, or else its latest. */
    Optional<JobInfo> find(String queue, String uniqueKey);

    /**
     * Waits for a job to end, on whichever node, and returns what its listener returned. It holds no connection meanwhile. The job
     * cannot start before the transaction that enqueued it has committed, so call this after that.
     *
     * @return empty if the job has not ended in time
     * @throws JobResultException if it is {@code FAILED} or {@code CANCELLED}, does not exist, or has no result of this type
     * @throws java.util.concurrent.CancellationException if the thread is interrupted, which it then still is
     */
    default <T> Optional<T> awaitResult(long id, Class<T> type, Duration timeout) {
        return awaitResult(id, ParameterizedTypeReference.<T>forType(type), timeout);
    }

    /** The same for a generic type, such as a list. */
    <T> Optional<T> awaitResult(long id, ParameterizedTypeReference<T> type, Duration timeout);

    /** As {@link #awaitResult}, but it holds no thread either. It looks once on this thread, and completes on the future's default executor. */
    <T> CompletableFuture<Optional<T>> awaitResultAsync(long id, Class<T> type, Duration timeout);

    /**
     * Sends a signal, which the job's {@link Workflow#awaitSignal} takes now or later. Those of one name are taken in order.
     *
     * @param name up to 200 characters
     * @return false, with nothing stored, if there is no such job, or it has ended, was cancelled or is being undone. A signal
     *     that is stored and never taken is in {@link JobInfo#untakenSignals()}
     */
    boolean signal(long id, String name, Object payload);

    /** The same for the queue's latest job with this unique key that has not ended. */
    boolean signal(String queue, String uniqueKey, String name, Object payload);

    /**
     * The same for a signal that may be sent twice, as a webhook is. If the job has had one with this name and id, nothing is stored, and
     * this returns true, also once it has ended.
     *
     * @param signalId up to 200 characters
     */
    boolean signal(long id, String name, Object payload, String signalId);

    /** The same by key. It counts as a repeat if any job with that key has had it. */
    boolean signal(String queue, String uniqueKey, String name, Object payload, String signalId);

    /**
     * Enqueues a job unless another holds the unique key of the options, and sends that job a signal, all or nothing. Returns its id.
     *
     * @throws IllegalStateException if the key's holder is a workflow that has failed, and is still undoing its steps
     */
    long enqueueAndSignal(String queue, Object payload, JobOptions options, String name, Object signal);

    /** The same with a signal's id. A repeat starts nothing, and returns the job that has had it. */
    long enqueueAndSignal(
            String queue, Object payload, JobOptions options, String name, Object signal, String signalId);

    /**
     * What the job's {@link Workflow} has last {@linkplain Workflow#publishState published}, also if it has ended.
     *
     * @return empty if it has published nothing, or there is no such job
     * @throws IllegalArgumentException if that cannot be read as this type
     */
    <T> Optional<T> state(long id, Class<T> type);

    /** The same for the queue's latest job with this unique key. */
    <T> Optional<T> state(String queue, String uniqueKey, Class<T> type);

    /** The results of those of a group's jobs that have one, by rising job id. They stay until its follow-up has ended. */
    <T> Map<Long, T> groupResults(long groupId, Class<T> type);

    /**
     * Makes a {@code FAILED} or {@code CANCELLED} job due now, with all its attempts and no expiry. It keeps its place if it holds its
     * order key, and otherwise goes to the end of that key's line.
     *
     * @return false, with nothing changed, if there is no such job in one of those states, or another job holds its unique key, or it is a
     *     debounced job that a later one has replaced, or a workflow whose compensations are all done
     */
    boolean retry(long id);

    /**
     * Cancels a job. A running one's handler, on whichever node, is told and interrupted within a second, and the job ends
     * {@code CANCELLED} when it returns. If it completes before it is told, the job is {@code DONE}. It is never retried.
     * A workflow first cancels its children and runs its compensations.
     *
     * @return false, with nothing changed, if there is no such job, if it is a workflow that is undoing its steps already, or if it
     *     has ended. But a {@code FAILED} job can be cancelled if it holds its order key, or is a workflow with nothing undone
     */
    boolean cancel(long id);

    /** The same for the queue's jobs with this unique key that have not ended, or else for its latest. */
    boolean cancel(String queue, String uniqueKey);

    /**
     * Gives a job that is waiting another run time. It keeps its keys and its attempts.
     *
     * @return false, with nothing changed, if there is no such job, or it is running, has ended, or is a workflow at a wait
     */
    boolean reschedule(long id, Instant runAt);

    /** The same for the queue's job with this unique key. */
    boolean reschedule(String queue, String uniqueKey, Instant runAt);

    /**
     * Deletes a queue's jobs that ended in this status at least {@code olderThan} ago. Outside a transaction, each
     * batch of them commits on its own.
     *
     * @param status {@code DONE}, {@code FAILED} or {@code CANCELLED}
     * @return how many were deleted
     */
    long purge(String queue, JobStatus status, Duration olderThan);

    /**
     * Stops a queue, also {@code newsletter}, on all nodes until it is resumed. Running jobs finish. Those that a node has
     * claimed start or are given back within half a second. Enqueueing goes on.
     *
     * @return false if it was paused already
     */
    boolean pause(String queue);

    /** Returns false if it was not paused. Nodes go on within half a second. */
    boolean resume(String queue);

    boolean isPaused(String queue);

    /** Creates or replaces a schedule with the default options. */
    default void schedule(String name, String cron, ZoneId zone, String queue, Object payload) {
        schedule(name, cron, zone, queue, payload, JobOptions.defaults());
    }

    /**
     * Creates or replaces a stored schedule, which enqueues the payload on each tick as {@link QueueListener#cron()}
     * describes.
     *
     * @param name up to 64 lower-case letters, digits and hyphens
     * @param options a priority, headers, tags and a partition, and nothing else
     */
    void schedule(String name, String cron, ZoneId zone, String queue, Object payload, JobOptions options);

    /**
     * As {@link #schedule}, with runs as {@link QueueListener#fixedDelay()} describes.
     *
     * @param options may also have a delay, which comes before the first run
     */
    void scheduleWithFixedDelay(String name, Duration delay, String queue, Object payload, JobOptions options);

    /** As {@link #scheduleWithFixedDelay}, with runs as {@link QueueListener#fixedRate()} describes. */
    void scheduleAtFixedRate(String name, Duration period, String queue, Object payload, JobOptions options);

    /** Removes a schedule, and returns false if there was none. Jobs that it has enqueued stay. */
    boolean unschedule(String name);

    /** Publishes with the default options. */
    default Map<String, Long> publish(String topic, Object payload) {
        return publish(topic, payload, JobOptions.defaults());
    }

    /** Adds a job to each queue that is subscribed to the topic, all or none, and returns their ids by queue. */
    Map<String, Long> publish(String topic, Object payload, JobOptions options);

    /** Stores a subscription, which lasts until it is removed. Returns false if it existed. */
    boolean subscribe(String topic, String queue);

    /** Removes a subscription, and returns false if there was none. Jobs that were published stay. */
    boolean unsubscribe(String topic, String queue);
}
