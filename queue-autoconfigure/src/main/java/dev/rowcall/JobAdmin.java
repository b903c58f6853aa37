package dev.rowcall;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What operators do to jobs, limits and schedules, from any node. Safe to share between threads. It joins the calling thread's
 * transaction and refuses bad input as {@link JobQueue} does, which also pauses whole queues.
 */
public interface JobAdmin {

    /** As {@link JobQueue#in}. */
    JobAdmin in(String database);

    /** The names of this node's databases, in order. The application's own is among them. */
    List<String> databases();

    /** The sum of {@link #count} over all {@link #databases()}. It throws if one does not answer. */
    default Map<JobStatus, Long> countInAllDatabases(JobFilter filter) {
        Map<JobStatus, Long> sum = new EnumMap<>(JobStatus.class);
        databases()
                .forEach(name -> in(name).count(filter).forEach((status, jobs) -> sum.merge(status, jobs, Long::sum)));
        return sum;
    }

    /** As {@link JobQueue#find}. */
    Optional<JobInfo> find(long id);

    /**
     * The first page of the jobs that match. They come one status after another: {@code READY} by priority and run time, with those
     * in partitions first, and the others latest first. With a key, a tag, a group or ids in the filter, the highest id comes first.
     *
     * @param limit from 1 to 10,000
     */
    JobPage search(JobFilter filter, int limit);

    /** The page after the one whose {@link JobPage#next()} this is. A job that changes meanwhile may come twice, or not at all. */
    JobPage search(JobFilter filter, String after, int limit);

    /** How many jobs match, for every status. It is exact, and so takes time in step with their number. */
    Map<JobStatus, Long> count(JobFilter filter);

    /** The queues that have jobs which are not running, in the order of their names. */
    List<String> queues();

    /** As {@link JobQueue#retry}. */
    boolean retry(long id);

    /** As {@link JobQueue#cancel}. */
    boolean cancel(long id);

    /**
     * Deletes a job, and lets go what was waiting for it.
     *
     * @return false if there is no such job, if it is running, or if it is not {@code DONE} and its group has not finished. Cancel those
     */
    boolean delete(long id);

    /**
     * Makes a job due that waits for a later time. Its limits and keys still apply.
     *
     * @return false if there is no such job, or it is due, running or has ended
     */
    boolean runNow(long id);

    /**
     * Retries all jobs that match, by rising id, and returns the id of that {@link BulkAction}. The call stores which jobs match
     * now. Once that is committed, the nodes change those that still match, and go on after a crash.
     */
    long retryAll(JobFilter filter);

    /** As {@link #retryAll}, with {@link #cancel}. */
    long cancelAll(JobFilter filter);

    /** As {@link #retryAll}, with {@link #delete}. */
    long deleteAll(JobFilter filter);

    /** As {@link #retryAll}, with {@link #runNow}. */
    long runAllNow(JobFilter filter);

    /** It changes no more jobs, and undoes nothing. Returns false if it has ended, or there is none. */
    boolean stopBulkAction(long id);

    /** With its progress. It stays for at least a week after it has finished. */
    Optional<BulkAction> findBulkAction(long id);

    /** The latest first. */
    List<BulkAction> bulkActions(int limit);

    /**
     * Erases the schedules and jobs with this tag, in every status, with their payloads, headers, results, errors, steps, signals
     * and checkpoints. It first cancels those that have not ended, so workflows undo their steps, and waits for them.
     *
     * <p>In a transaction it cannot wait, since the cancels take effect with the commit. It then erases only if all had ended.
     * Above READ COMMITTED it throws, and so does {@link #moveQueue}.
     *
     * @return true only if nothing is left. Otherwise call it again
     */
    boolean erase(String tag, Duration timeout);

    /**
     * Gives a queue's jobs, in every status, another queue, with their keys and their order. Its schedules and subscriptions go
     * too, but not those of annotations. It is all or nothing.
     *
     * @return how many jobs were moved
     * @throws IllegalStateException if one of them is running, or both queues have unfinished jobs with one key
     */
    long moveQueue(String from, String to);

    /**
     * Stores limits that override the queue's configured ones until they are reset, and replace any earlier call's. Nodes apply them within 5 s. */
    void overrideLimits(String queue, QueueLimits limits);

    /** The same for one partition, from the next claim on. Only the two limits of a partition may be set. */
    void overrideLimits(String queue, String partition, QueueLimits limits);

    default void resetLimits(String queue) {
        overrideLimits(queue, QueueLimits.defaults());
    }

    default void resetLimits(String queue, String partition) {
        overrideLimits(queue, partition, QueueLimits.defaults());
    }

    /** What is stored for the queue. */
    QueueLimits overriddenLimits(String queue);

    /** What is stored for this one partition. */
    QueueLimits overriddenLimits(String queue, String partition);

    /** As {@link JobQueue#pause}, for one partition. */
    boolean pause(String queue, String partition);

    boolean resume(String queue, String partition);

    boolean isPaused(String queue, String partition);

    /** The first 100 of the queue's open circuits, by partition. */
    List<CircuitInfo> openCircuits(String queue);

    /** Lets the queue's jobs with no partition run again within a second, without waiting for a probe. Returns false if their circuit is not open. */
    boolean closeCircuit(String queue);

    /** The same for one partition. */
    boolean closeCircuit(String queue, String partition);

    /**
     * Schedules in the order of their names, those of annotations too.
     *
     * @param afterName the last name of the page before, or an empty one
     */
    default List<ScheduleInfo> schedules(String afterName, int limit) {
        return searchSchedules("", afterName, limit);
    }

    /** As {@link #schedules}, for those whose name or queue contains a text of up to 200 characters, in any letter case. */
    List<ScheduleInfo> searchSchedules(String text, String afterName, int limit);

    /** As {@link #schedules}, for those whose jobs have this tag. */
    List<ScheduleInfo> schedulesWithTag(String tag, String afterName, int limit);

    /** It fires no more until it is resumed, even if it is saved again. Returns false if there is no such schedule, or it is paused. */
    boolean pauseSchedule(String name);

    /** A cron schedule goes on at its next tick, and an interval as soon as its last run allows. Returns false if it was not paused. */
    boolean resumeSchedule(String name);

    /** Enqueues a schedule's job now, and returns its id, or that of an earlier run which has not ended. Empty if there is no such schedule. */
    Optional<Long> runSchedule(String name);
}
