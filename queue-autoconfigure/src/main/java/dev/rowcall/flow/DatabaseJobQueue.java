package dev.rowcall.flow;

import dev.rowcall.GroupInfo;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.job.JobPurgeTask;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.store.GateRepository;
import dev.rowcall.store.GroupRepository;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.WaitRepository;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.util.Assert;

/** The {@link JobQueue} bean. It hands each call to the feature that it belongs to. */
record DatabaseJobQueue(
        Database database,
        Payloads json,
        Submissions submissions,
        Retries retries,
        Cancellations cancellations,
        Schedules schedules,
        Topics topics,
        Results results,
        Signals signals)
        implements JobQueue {

    @Override
    public long enqueue(String queue, Object payload, JobOptions options) {
        return enqueueAll(queue, Collections.singletonList(payload), options).get(0);
    }

    @Override
    public List<Long> enqueueAll(String queue, Collection<?> payloads, JobOptions options) {
        return submissions.enqueue(queue, payloads, any -> options);
    }

    @Override
    public <T> List<Long> enqueueEach(String queue, Collection<T> payloads, Function<? super T, JobOptions> options) {
        Assert.notNull(options, "The function for the options is null");
        return submissions.enqueue(queue, payloads, options);
    }

    @Override
    public long enqueueGroup(String queue, Collection<?> payloads, JobOptions options) {
        return submissions.enqueueGroup(queue, payloads, options);
    }

    @Override
    public Optional<JobInfo> find(long id) {
        return database.read(tx -> new JobRepository(tx)
                .find(id, json::readHeaders, hasRecords -> new WaitRepository(tx).describe(id, hasRecords)));
    }

    @Override
    public <T> Optional<T> awaitResult(long id, ParameterizedTypeReference<T> type, Duration timeout) {
        return results.await(id, type.getType(), timeout);
    }

    @Override
    public <T> CompletableFuture<Optional<T>> awaitResultAsync(long id, Class<T> type, Duration timeout) {
        return results.awaitAsync(id, type, timeout);
    }

    @Override
    public <T> Map<Long, T> groupResults(long groupId, Class<T> type) {
        return results.ofGroup(groupId, type);
    }

    @Override
    public boolean signal(long id, String name, Object payload) {
        return signals.send(id, name, payload);
    }

    @Override
    public boolean signal(String queue, String uniqueKey, String name, Object payload) {
        return signals.send(queue, uniqueKey, name, payload);
    }

    @Override
    public Optional<GroupInfo> findGroup(long id) {
        return database.read(tx -> new GroupRepository(tx).find(id));
    }

    @Override
    public boolean retry(long id) {
        return database.write(tx -> retries.retry(tx, id));
    }

    @Override
    public boolean cancel(long id) {
        return database.write(tx -> cancellations.cancel(tx, id));
    }

    @Override
    public long purge(String queue, JobStatus status, Duration olderThan) {
        return JobPurgeTask.purge(database, queue, status, olderThan);
    }

    @Override
    public boolean pause(String queue) {
        QueueNames.check(queue);
        return database.write(tx -> new GateRepository(tx).setPaused(queue, null, true));
    }

    @Override
    public boolean resume(String queue) {
        QueueNames.check(queue);
        return database.write(tx -> new GateRepository(tx).setPaused(queue, null, false));
    }

    @Override
    public boolean isPaused(String queue) {
        QueueNames.check(queue);
        return database.read(tx -> new GateRepository(tx).find(queue, null).paused());
    }

    @Override
    public void schedule(String name, String cron, ZoneId zone, String queue, Object payload, JobOptions options) {
        schedules.put(name, new Cron(cron, zone), queue, payload, options);
    }

    @Override
    public void scheduleWithFixedDelay(String name, Duration delay, String queue, Object payload, JobOptions options) {
        schedules.put(name, new Interval(Interval.Kind.FIXED_DELAY, delay, Duration.ZERO), queue, payload, options);
    }

    @Override
    public void scheduleAtFixedRate(String name, Duration period, String queue, Object payload, JobOptions options) {
        schedules.put(name, new Interval(Interval.Kind.FIXED_RATE, period, Duration.ZERO), queue, payload, options);
    }

    @Override
    public boolean unschedule(String name) {
        return schedules.remove(name);
    }

    @Override
    public Map<String, Long> publish(String topic, Object payload, JobOptions options) {
        return topics.publish(topic, payload, options);
    }

    @Override
    public boolean subscribe(String topic, String queue) {
        return topics.subscribe(topic, queue);
    }

    @Override
    public boolean unsubscribe(String topic, String queue) {
        return topics.unsubscribe(topic, queue);
    }

    @Override
    public String toString() {
        return "Rowcall's JobQueue";
    }
}
