package dev.rowcall.limits;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.limits.store.GateRepository;
import dev.rowcall.settings.Limits;
import dev.rowcall.settings.Rate;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Admission;
import dev.rowcall.store.queue.Gate;
import dev.rowcall.store.queue.Gates;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The limits that are configured, and what operators have set in their place. A claim reads what is set for its partitions. What is set
 * for whole queues, a task reads while there is any, so that a plain claim has nothing to ask. Nothing watches a registered database so closely, so there a claim reads it every few seconds.
 */
final class QueueGates implements Gates {

    private static final Duration WHILE_ANY = Duration.ofSeconds(1);

    private static final long UNWATCHED_NANOS = Duration.ofSeconds(3).toNanos();

    private final Database database;
    private final boolean limiting;
    private final boolean watched;
    private volatile long readAt;
    private final Map<String, Limits> configured = new ConcurrentHashMap<>();
    private final Task task = new Task("overrides", this::runOnce);
    private volatile @Nullable Map<String, Gate> ofQueues;

    QueueGates(Database database, boolean limiting, boolean watched) {
        this.watched = watched;
        this.database = database;
        this.limiting = limiting;
    }

    void configure(String queue, Limits limits) {
        configured.put(queue, limits);
    }

    Task task() {
        return task;
    }

    @Override
    public String pauseQuery() {
        return GateRepository.PAUSED;
    }

    @Override
    public List<Admission> admissions(QueueTable table, String queue) {
        refresh();
        Limits limits = limits(queue);
        List<Admission> admissions = new ArrayList<>();
        if (limits.globalConcurrency() != null) {
            admissions.add(new GlobalConcurrency(table, limits.globalConcurrency()));
        }
        if (limits.rateLimit() != null) {
            admissions.add(new RateLimit(Rate.parse(limits.rateLimit())));
        }
        return admissions;
    }

    /** Also so that a node which has just started breaks no limit. */
    @Override
    public void refresh() {
        if (limiting && (ofQueues == null || (!watched && System.nanoTime() - readAt > UNWATCHED_NANOS))) {
            runOnce();
        }
    }

    @Override
    public OfPartitions admit(Transaction tx, String queue, List<String> partitions) {
        return new PartitionLimits(
                tx, queue, partitions, limiting ? limits(queue)::overriddenBy : stored -> Limits.NONE);
    }

    @Override
    public List<Hint> withoutPausedPartitions(Transaction tx, List<Hint> hints) {
        Map<String, Set<String>> paused = new HashMap<>();
        return hints.stream()
                .filter(hint -> hint.lane().partition() == null
                        || !hint.isDue()
                        || !paused.computeIfAbsent(hint.queue(), new GateRepository(tx)::pausedPartitions)
                                .contains(hint.lane().partition()))
                .toList();
    }

    @Override
    public Gates forATest(boolean withLimits) {
        QueueGates gates = new QueueGates(database.joiningCallers(), withLimits, true);
        if (withLimits) {
            gates.configured.putAll(configured);
        }
        return gates;
    }

    @Override
    public Limits limits(String queue) {
        Gate stored =
                Objects.requireNonNullElse(ofQueues, Map.<String, Gate>of()).getOrDefault(queue, Gate.OPEN);
        return configured.getOrDefault(queue, Limits.NONE).overriddenBy(stored.limits());
    }

    @Override
    public Set<String> pausedQueues(Transaction tx) {
        return new GateRepository(tx).pausedQueues();
    }

    @Override
    public Map<String, Gate> of(Transaction tx, String queue, Collection<String> partitions) {
        return new GateRepository(tx).of(queue, partitions);
    }

    @Override
    public List<String> partitions(Transaction tx, String queue, int limit) {
        return new GateRepository(tx).partitions(queue, limit);
    }

    private synchronized Duration runOnce() {
        Map<String, Gate> read = database.inEngineTransaction(tx -> new GateRepository(tx).ofQueues());
        readAt = System.nanoTime();
        ofQueues = read;
        return read.isEmpty() || !watched ? Task.UNTIL_WOKEN : WHILE_ANY;
    }
}
