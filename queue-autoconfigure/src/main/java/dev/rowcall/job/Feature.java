package dev.rowcall.job;

import dev.rowcall.CircuitInfo;
import dev.rowcall.GroupInfo;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.job.store.EndedJob;
import dev.rowcall.job.store.ErasedJob;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobSteps;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.Place;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Gates;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a feature adds to the life of a job. The features are asked in the order in which they are wired. */
public interface Feature {

    /** The objects whose public methods answer the feature's part of {@link JobQueue} and {@link JobAdmin}. */
    default List<Object> calls() {
        return List.of(this);
    }

    /** The same for any public interface. */
    default List<Object> calls(Class<?> api) {
        return api == JobQueue.class || api == JobAdmin.class ? calls() : List.of();
    }

    default FeatureTables tables() {
        return FeatureTables.NONE;
    }

    default Optional<Gates> gates() {
        return Optional.empty();
    }

    /** Checks a new job's options before any SQL has run, and returns those to store. */
    default JobOptions prepare(JobOptions options) {
        return options;
    }

    /** Inserts jobs that need more than a plain insert, and returns their ids. Empty if these do not. */
    default Optional<List<Long>> insert(Transaction tx, String queue, List<NewJob> jobs) {
        return Optional.empty();
    }

    default void afterInsert(Transaction tx, List<NewJob> jobs, List<Long> ids) {}

    /** By id, how long some of one claim's jobs must wait before they may start. It may read the database. */
    default Map<Long, Duration> holdBack(String queue, List<JobTable.ClaimedJob> withUniqueKeys) {
        return Map.of();
    }

    /** The longest that the retry of a job with this unique key may wait. */
    default Optional<Duration> retryWithin(String uniqueKey) {
        return Optional.empty();
    }

    /** Runs in the transaction in which the jobs have left their claims, or ended. One may not have ended after all. */
    default void follow(Transaction tx, List<LinkedJob> jobs) {}

    /** Some of the jobs may only have been asked to stop. */
    default void afterCancel(Transaction tx, List<Long> ids) {}

    /** Where an ended job begins if it runs again, given where it would so far. */
    default Place rejoin(Transaction tx, EndedJob job, Place place) {
        return place;
    }

    /** Returns false if the job cannot be retried. What it has written is then undone. */
    default boolean prepareRetry(Transaction tx, EndedJob job) {
        return true;
    }

    default void afterNewRunTime(Transaction tx, List<Long> ids) {}

    /** Deletes what it keeps under this tag itself. It comes before the jobs with the tag are erased. */
    default void erase(Transaction tx, String tag) {}

    /** Deletes all else that it has of jobs which this transaction has erased. The rows of {@link FeatureTables#details()} are gone already. */
    default void afterErasure(Transaction tx, List<ErasedJob> jobs) {}

    /** Those of these deleted jobs of which it may have kept something for another job. An erasure must still find them. */
    default Set<Long> copiesOf(Transaction tx, Set<Long> gone) {
        return Set.of();
    }

    /** Erases such copies. Returns the jobs whose copies it cannot do without yet. */
    default Set<Long> eraseCopies(Transaction tx, Set<Long> gone) {
        return Set.of();
    }

    /**
     * Moves what it has of a queue, or throws {@link IllegalStateException}. Returns a condition without which a job must stay, in
     * which the table has no alias and the one parameter is the old queue.
     */
    default Optional<String> beforeMove(Transaction tx, String from, String to) {
        return Optional.empty();
    }

    /** The queue's jobs have been moved. It too may throw. */
    default void afterMove(Transaction tx, String from, String to) {}

    /** Keeps what {@link JobContext#checkpoint} is given. */
    interface Checkpointing {
        void store(Attempt attempt, String value);
    }

    /** What a feature can tell about jobs. */
    interface Describing {

        default Optional<String> checkpoint(Transaction tx, long id) {
            return Optional.empty();
        }

        /** The ids of jobs that may have the tag, the highest first. */
        default Optional<List<Long>> tagged(Transaction tx, String tag, long beforeId, int limit) {
            return Optional.empty();
        }

        /** The queue's partitions whose jobs may not start. An empty name stands for the jobs with none. */
        default Set<String> heldPartitions(Transaction tx, String queue) {
            return Set.of();
        }

        /** What payload each signal takes that the job waits for, where that is known. */
        default Optional<Map<String, String>> signalPayloads(Transaction tx, JobInfo job) {
            return Optional.empty();
        }

        /** Those of these ended jobs that no retry can revive. */
        default Set<Long> undone(Transaction tx, List<Long> ids) {
            return Set.of();
        }

        default Optional<JobSteps> steps(Transaction tx, long id, boolean hasRecords) {
            return Optional.empty();
        }

        default Optional<GroupInfo> groupBefore(Transaction tx, long id) {
            return Optional.empty();
        }

        /** The job that this one waits for, or that keeps it from being retried. */
        default Optional<Long> blocker(Transaction tx, JobInfo job) {
            return Optional.empty();
        }

        /** The one that holds this job back. */
        default Optional<CircuitInfo> openCircuit(Transaction tx, JobInfo job) {
            return Optional.empty();
        }

        /** For the meters: by the meter's name, the count for each queue. */
        default Map<String, Map<String, Long>> counts(Transaction tx, List<String> queues) {
            return Map.of();
        }
    }

    /** What the test kit calls in place of a feature's tasks, on the test's thread and in its transaction. */
    interface Timed {

        /** Does what has come due, apart from the to-do lists. */
        default void catchUp() {}

        /** Brings each time that is still to come forward by so much. */
        default void bringForward(Transaction tx, Duration time) {}

        default void beforeTheClockMoves() {}

        default void afterTheClockHasMoved() {}

        default void afterTheClockIsPutBack() {}

        default void afterATestsRuns() {}
    }
}
