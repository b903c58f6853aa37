package dev.rowcall.keys;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.UniqueScope;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.TodoList;
import dev.rowcall.job.store.DebounceKeys;
import dev.rowcall.job.store.EndedJob;
import dev.rowcall.job.store.ErasedJob;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.Place;
import dev.rowcall.keys.store.KeyMoveRepository;
import dev.rowcall.keys.store.OrderKeyRepository;
import dev.rowcall.keys.store.PassedOverRepository;
import dev.rowcall.keys.store.StoppingRepository;
import dev.rowcall.keys.store.UniqueJobRepository;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.settings.QueueProperties;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.util.Assert;

/** Unique keys, debounce and order keys. */
public final class Keys implements Feature, Feature.Describing, ListenerAdapter {

    private static final Duration SHORTEST_WAIT = Duration.ofMillis(200);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Jobs jobs;
    private final OrderKeys orderKeys;
    private final TodoList todos;
    private long purgedUpTo;

    public Keys(Jobs jobs) {
        this.jobs = jobs;
        this.orderKeys = new OrderKeys(jobs.database(), jobs.engine()::announce);
        this.todos = jobs.upkeep().todoList("ORDER_KEY", "order-keys", orderKeys::promote);
        PassedOverJobs passedOver = new PassedOverJobs(jobs.database(), jobs.engine(), jobs.tables()::holdsJobs);
        jobs.engine().observe(passedOver);
        jobs.upkeep().onWorkers(passedOver.task());
        jobs.upkeep().whileAny(OrderKeyRepository.ANY, new Task("order-key-check", orderKeys::checkPage));
        jobs.upkeep().purge(tx -> {
            purgedUpTo = UniqueJobRepository.of(tx).forgetFreeKeys(purgedUpTo);
            return purgedUpTo != 0;
        });
    }

    @Override
    public List<Object> calls() {
        return List.of(new JobsByKey(jobs));
    }

    @Override
    public FeatureTables tables() {
        return UniqueJobRepository.TABLES;
    }

    @Override
    public void registered(String queue, List<QueueProperties> settings) {
        if (QueueProperties.continuesAfterFailure(settings)) {
            orderKeys.continueAfterFailures(queue);
        }
    }

    /** A debounced job is a delayed one with an UNSTARTED key, which later requests give their payload and time. Its order key keeps it behind the one before. */
    @Override
    public JobOptions prepare(JobOptions options) {
        Assert.isTrue(
                !options.isReplacing()
                        || (options.uniqueKey().isPresent() && options.uniqueScope() == UniqueScope.UNFINISHED),
                "A replacing job needs a unique key of the scope UNFINISHED");
        JobOptions.Debounce debounce = options.debounce().orElse(null);
        if (debounce == null) {
            return options;
        }
        Assert.isTrue(
                options.uniqueKey().isEmpty()
                        && options.delay().isZero()
                        && options.runAt().isEmpty(),
                "A debounced job cannot have a unique key, a delay or a run time as well");
        String key = DebounceKeys.uniqueKey(debounce.key());
        return options.withUniqueKey(key, UniqueScope.UNSTARTED)
                .withOrderKey(options.orderKey().orElse(key))
                .withDelay(debounce.quietTime());
    }

    /** Order keys are locked before unique keys, each kind in its order. */
    @Override
    public Optional<List<Long>> insert(Transaction tx, String queue, List<NewJob> all) {
        if (all.stream().allMatch(job -> job.uniqueKey() == null && job.orderKey() == null)) {
            return Optional.empty();
        }
        // If such a job is left out as a duplicate, nothing else passes its turn on.
        todos.add(
                tx,
                all.stream()
                        .filter(job -> job.uniqueKey() != null && job.orderKey() != null)
                        .map(job -> OrderKeys.subject(queue, job.orderKey()))
                        .distinct()
                        .toList());
        return Optional.of(UniqueKeys.insert(tx, jobs, queue, OrderKeys.lineUp(tx, queue, all)));
    }

    /** A job waits for a cancelled or replaced one that had its key, and if it is stopping itself, for an earlier one. The wait grows with the time that the other has taken so far. */
    @Override
    public Map<Long, Duration> holdBack(String queue, List<JobTable.ClaimedJob> claimed) {
        List<String> keys = claimed.stream()
                .map(JobTable.ClaimedJob::uniqueKey)
                .filter(Objects::nonNull)
                .toList();
        List<StoppingRepository.Stopping> stopping =
                jobs.database().inEngineTransaction(tx -> new StoppingRepository(tx).withKeys(queue, keys));
        Map<Long, Duration> waits = new HashMap<>();
        for (StoppingRepository.Stopping former : stopping) {
            Duration wait = Collections.min(List.of(former.time().dividedBy(10).plus(SHORTEST_WAIT), LONGEST_WAIT));
            claimed.stream()
                    .filter(job -> former.key().equals(job.uniqueKey()))
                    .filter(job -> former.id() < job.id() || stopping.stream().noneMatch(own -> own.id() == job.id()))
                    .forEach(job -> waits.put(job.id(), wait));
        }
        return waits;
    }

    @Override
    public void follow(Transaction tx, List<LinkedJob> ended) {
        orderKeys.leaveLines(tx, ended);
        Set<String> keys = ended.stream()
                .filter(job -> job.orderKey() != null)
                .map(job -> OrderKeys.subject(job.queue(), job.orderKey()))
                .collect(Collectors.toSet());
        // The isolation of an application's transaction might hide the next job.
        todos.add(tx, tx.passesOverLockedRows() ? orderKeys.promote(tx, keys) : keys);
    }

    @Override
    public void afterCancel(Transaction tx, List<Long> ids) {
        new StoppingRepository(tx).add(ids);
    }

    @Override
    public Place rejoin(Transaction tx, EndedJob job, Place place) {
        return OrderKeys.rejoin(tx, job, place);
    }

    /** A debounced job that ran after a later one would write the older payload last. */
    @Override
    public boolean prepareRetry(Transaction tx, EndedJob ended) {
        LinkedJob job = ended.linked();
        UniqueJobRepository.of(tx).takeUniqueKeyAgain(job.id());
        new PassedOverRepository(tx).markPassedOverIfDebouncedAndStarted(job.id());
        return job.orderKey() == null
                || !DebounceKeys.isOne(job.orderKey())
                || !new OrderKeyRepository(tx).hasJobAfter(job.id(), job.queue(), job.orderKey());
    }

    /** A key's own row has its name, and so has a to-do row for it. Those that other jobs still use stay. */
    @Override
    public void afterErasure(Transaction tx, List<ErasedJob> erased) {
        Set<String> keys = erased.stream()
                .filter(job -> job.orderKey() != null)
                .map(job -> OrderKeys.subject(job.queue(), job.orderKey()))
                .collect(Collectors.toSet());
        todos.remove(tx, keys);
        todos.add(tx, orderKeys.promote(tx, keys));
        erased.forEach(job -> Optional.ofNullable(job.uniqueKey())
                .ifPresent(key -> UniqueJobRepository.of(tx).forgetIfFree(job.queue(), key)));
    }

    @Override
    public Optional<String> beforeMove(Transaction tx, String from, String to) {
        return Optional.of(new KeyMoveRepository(tx).moveOrderKeys(from, to));
    }

    @Override
    public void afterMove(Transaction tx, String from, String to) {
        UniqueJobRepository.of(tx).followMove(from, to);
    }

    @Override
    public Optional<Long> blocker(Transaction tx, JobInfo job) {
        return job.status() == JobStatus.WAITING
                ? job.orderKey().flatMap(key -> new OrderKeyRepository(tx).first(job.queue(), key))
                : job.uniqueKey().flatMap(key -> UniqueJobRepository.of(tx).findHolder(job.queue(), key));
    }

    @Override
    public Map<String, Map<String, Long>> counts(Transaction tx, List<String> queues) {
        return Map.of("rowcall.keys.held", new OrderKeyRepository(tx).countHeld(queues));
    }
}
