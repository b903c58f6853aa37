package dev.rowcall.inspect;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Task;
import dev.rowcall.engine.Ticker;
import dev.rowcall.store.Database;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.QueueTables;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The state of every queue, read when someone asks and then shared for a while. However often it is scraped, and
 * however large the tables are, it takes a small share of one connection's time.
 */
public final class QueueStatistics {

    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(1);
    private static final Duration LONGEST_LIFE = Duration.ofSeconds(30);
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration STILL_USABLE = Duration.ofSeconds(6);
    private static final int LIFE_PER_COST = 20;

    private record Reading(Map<String, QueueState> queues, List<String> olderNodes, long freshUntil) {}

    private record Request(long at, CompletableFuture<Boolean> answered) {}

    private final Database database;
    private final Engine engine;
    private final QueueTables tables;
    private final Task task = new Task("statistics", this::runOnce).withRoundsOfUpTo(Duration.ofMinutes(2));
    private final AtomicReference<@Nullable Request> request = new AtomicReference<>();
    private volatile @Nullable Reading reading;

    public QueueStatistics(Database database, Engine engine, QueueTables tables) {
        this.database = database;
        this.engine = engine;
        this.tables = tables;
    }

    public Task task() {
        return task;
    }

    public QueueTables tables() {
        return tables;
    }

    /**
     * The queues that have rows or a listener here, by name. Empty if the database does not answer in time, so that a
     * scrape never hangs on it.
     */
    public Optional<Map<String, QueueState>> read() {
        return current().map(Reading::queues);
    }

    /** Read anew for each call. */
    public Cluster cluster() {
        return database.inEngineTransaction(Cluster::read);
    }

    /** Says so while nodes of an older release work beside this one. */
    public Optional<String> olderNodes() {
        return current()
                .map(Reading::olderNodes)
                .filter(names -> !names.isEmpty())
                .map(names ->
                        "what is new in this release holds fully once these have gone: " + String.join(", ", names));
    }

    private Optional<Reading> current() {
        Reading latest = reading;
        if (latest == null || System.nanoTime() - latest.freshUntil() >= 0) {
            awaitRefresh();
        }
        // A slow refresh is no reason to drop the figures of a moment ago.
        return Optional.ofNullable(reading)
                .filter(current -> System.nanoTime() - current.freshUntil() < STILL_USABLE.toNanos());
    }

    private void awaitRefresh() {
        Request mine = new Request(System.nanoTime(), new CompletableFuture<>());
        Request open = Objects.requireNonNullElse(request.compareAndExchange(null, mine), mine);
        if (task.runWithin(Duration.ZERO)) {
            // All callers share one deadline, so a scrape of many gauges waits once.
            Ticker.system().await(open.answered()::isDone, PATIENCE.minusNanos(System.nanoTime() - open.at()));
        }
    }

    private Duration runOnce() {
        Request open = request.get();
        if (open != null) {
            long start = System.nanoTime();
            Map<String, QueueState> queues = database.inEngineTransaction(this::query);
            List<String> older = database.inEngineStatement(LiveNode::all).stream()
                    .filter(LiveNode::isOlder)
                    .map(LiveNode::name)
                    .toList();
            long cost = System.nanoTime() - start;
            long life = Math.min(Math.max(cost * LIFE_PER_COST, SHORTEST_LIFE.toNanos()), LONGEST_LIFE.toNanos());
            reading = new Reading(queues, older, System.nanoTime() + life);
            request.set(null);
            open.answered().complete(true);
        }
        return Task.UNTIL_WOKEN;
    }

    private Map<String, QueueState> query(Transaction tx) {
        Set<String> jobQueues = new TreeSet<>(tx.scans().jobQueues());
        jobQueues.addAll(engine.queues().keySet());
        Set<String> paused = tx.limits().pausedQueues();
        jobQueues.addAll(paused);
        jobQueues.removeAll(tables.others().keySet());

        Map<String, QueueState> states = new TreeMap<>();
        query(tx, tables.jobs(), List.copyOf(jobQueues), paused, states);
        tables.others().forEach((queue, table) -> query(tx, table, List.of(queue), paused, states));
        return Collections.unmodifiableMap(states);
    }

    private void query(
            Transaction tx, QueueTable table, List<String> queues, Set<String> paused, Map<String, QueueState> states) {
        Map<String, Duration> oldest = new HashMap<>();
        for (Hint head : tx.scans().poll(table, queues)) {
            if (head.isDue()) {
                oldest.merge(
                        head.queue(), head.dueIn().negated(), (one, other) -> Collections.max(List.of(one, other)));
            }
        }
        tx.scans()
                .depths(table, queues)
                .forEach((queue, depth) -> states.put(
                        queue,
                        new QueueState(depth, oldest.getOrDefault(queue, Duration.ZERO), paused.contains(queue))));
    }
}
