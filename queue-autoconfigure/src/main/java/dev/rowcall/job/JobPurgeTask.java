package dev.rowcall.job;

import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.store.JobScanRepository;
import dev.rowcall.store.RetentionRepository;
import dev.rowcall.store.RetentionRepository.Purged;
import dev.rowcall.store.UniqueJobRepository;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Deletes jobs whose retention has passed, a bounded batch to a transaction. */
public final class JobPurgeTask {

    private static final Set<JobStatus> ENDED = EnumSet.of(JobStatus.DONE, JobStatus.FAILED, JobStatus.CANCELLED);

    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    /** Whatever the retention, so that whoever awaits a result finds it. */
    private static final Duration RESULTS_STAY = Duration.ofMinutes(1);

    private final Database database;
    private final Map<JobStatus, Duration> retentions = new EnumMap<>(JobStatus.class);
    private final Set<Long> passed = new HashSet<>();
    private long keysAfter;

    public JobPurgeTask(Database database, Duration retention, @Nullable Duration failedRetention) {
        this.database = database;
        retentions.put(JobStatus.DONE, retention);
        retentions.put(JobStatus.CANCELLED, retention);
        if (failedRetention != null) {
            retentions.put(JobStatus.FAILED, failedRetention);
        }
    }

    /** The pause between rounds for a retention: a short one is looked after often, and any other once a minute. */
    public static Duration pauseFor(Duration retention) {
        return retention.isZero() || retention.compareTo(LONGEST_PAUSE) > 0
                ? LONGEST_PAUSE
                : Collections.max(List.of(retention, SHORTEST_PAUSE));
    }

    /** See {@link JobQueue#purge}. */
    public static long purge(Database database, String queue, JobStatus status, Duration olderThan) {
        QueueNames.check(queue);
        Assert.isTrue(
                ENDED.contains(status),
                () -> "Only DONE, FAILED and CANCELLED jobs can be purged, not " + status + " ones");
        Assert.isTrue(olderThan != null && !olderThan.isNegative(), "The age to purge from must be zero or more");
        long total = 0;
        Set<Long> held = new HashSet<>();
        Purged batch;
        do {
            batch = database.write(
                    tx -> new RetentionRepository(tx).deleteJobs(Set.of(queue), status, olderThan, olderThan, held));
            total += batch.deleted();
        } while (batch.more());
        return total;
    }

    public Duration runOnce() {
        boolean more = database.inEngineTransaction(tx -> {
            Set<String> queues = JobScanRepository.of(tx).queues(retentions.keySet());
            boolean moreJobs = !queues.isEmpty()
                    && retentions.entrySet().stream()
                            .map(rule -> new RetentionRepository(tx)
                                    .deleteJobs(queues, rule.getKey(), rule.getValue(), RESULTS_STAY, passed))
                            .map(batch -> batch.more())
                            .toList()
                            .contains(true);
            if (!moreJobs) {
                passed.clear();
            }
            // Last, since enqueues may wait for the keys that it locks.
            keysAfter = UniqueJobRepository.of(tx).forgetFreeKeys(keysAfter);
            return moreJobs || keysAfter != 0;
        });
        return more
                ? Duration.ofMillis(10)
                : Collections.min(
                        retentions.values().stream().map(JobPurgeTask::pauseFor).toList());
    }
}
