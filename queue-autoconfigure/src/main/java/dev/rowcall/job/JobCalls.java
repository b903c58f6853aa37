package dev.rowcall.job;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.job.store.DetailsRepository;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobSteps;
import dev.rowcall.job.store.RetentionRepository;
import dev.rowcall.settings.QueueNames;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.util.Assert;

/** The calls of {@link JobQueue} and {@link JobAdmin} that are about plain jobs. */
public record JobCalls(Jobs jobs, Results results) implements Feature {

    private static final Set<JobStatus> ENDED = Set.of(JobStatus.DONE, JobStatus.FAILED, JobStatus.CANCELLED);

    @Override
    public FeatureTables tables() {
        return DetailsRepository.TABLES;
    }

    public long enqueue(String queue, Object payload, JobOptions options) {
        return enqueueAll(queue, Collections.singletonList(payload), options).get(0);
    }

    public List<Long> enqueueAll(String queue, Collection<?> payloads, JobOptions options) {
        return jobs.enqueuer().enqueue(queue, payloads, any -> options);
    }

    public <T> List<Long> enqueueEach(String queue, Collection<T> payloads, Function<? super T, JobOptions> options) {
        Assert.notNull(options, "The function for the options is null");
        return jobs.enqueuer().enqueue(queue, payloads, options);
    }

    public long submit(Object payload, JobOptions options) {
        return submitAll(Collections.singletonList(payload), options).get(0);
    }

    public List<Long> submitAll(Collection<?> payloads, JobOptions options) {
        Assert.notNull(payloads, "The payloads are null");
        SortedMap<String, String> types = new TreeMap<>();
        payloads.forEach(payload -> types.put(
                jobs.values().payloads().queueOf(payload), payload.getClass().getName()));
        Assert.isTrue(
                types.size() <= 1,
                () -> "The payloads name different queues: " + types + ". Submit each kind by itself");
        return types.isEmpty() ? List.of() : enqueueAll(types.firstKey(), payloads, options);
    }

    public Optional<JobInfo> find(long id) {
        return jobs.database()
                .read(tx -> new JobRepository(tx)
                        .find(
                                id,
                                jobs.values().payloads(),
                                hasRecords -> jobs.features()
                                        .describe(feature -> feature.steps(tx, id, hasRecords))
                                        .orElse(JobSteps.none(List.of()))));
    }

    public <T> Optional<T> awaitResult(long id, ParameterizedTypeReference<T> type, Duration timeout) {
        return results.await(id, type.getType(), timeout);
    }

    public <T> CompletableFuture<Optional<T>> awaitResultAsync(long id, Class<T> type, Duration timeout) {
        return results.awaitAsync(id, type, timeout);
    }

    public boolean retry(long id) {
        return jobs.database().write(tx -> jobs.changes().retry(tx, id));
    }

    public boolean cancel(long id) {
        return jobs.database().write(tx -> jobs.changes().cancel(tx, id));
    }

    public boolean delete(long id) {
        return jobs.database().write(tx -> jobs.changes().delete(tx, List.of(id)) == 1);
    }

    public boolean runNow(long id) {
        return jobs.database().write(tx -> jobs.changes().runNow(tx, List.of(id)) == 1);
    }

    public boolean reschedule(long id, Instant runAt) {
        JobOptions.defaults().withRunAt(runAt);
        return jobs.database().write(tx -> jobs.changes().reschedule(tx, List.of(id), runAt) == 1);
    }

    public long purge(String queue, JobStatus status, Duration olderThan) {
        QueueNames.check(queue);
        Assert.isTrue(
                status != null && ENDED.contains(status),
                () -> "Only DONE, FAILED and CANCELLED jobs can be purged, not " + status + " ones");
        Assert.isTrue(olderThan != null && !olderThan.isNegative(), "The age to purge from must be zero or more");
        long total = 0;
        Set<Long> held = new HashSet<>();
        RetentionRepository.Purged batch;
        do {
            batch = jobs.database()
                    .write(tx -> jobs.changes()
                            .purge(tx, rows -> rows.deleteJobs(Set.of(queue), status, olderThan, olderThan, held)));
            total += batch.deleted();
        } while (batch.more());
        return total;
    }
}
