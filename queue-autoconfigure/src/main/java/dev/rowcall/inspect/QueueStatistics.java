package dev.rowcall.inspect;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Features;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.JobScanRepository;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.job.store.PartitionRepository;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.store.queue.ScanRepository;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The state of every queue of one database, as a {@link SharedReading}. */
public final class QueueStatistics implements Feature {

    private final Database database;
    /** Null if this is the main database. */
    private final @Nullable Database main;

    private final Engine engine;
    private final QueueTables tables;
    private final Features features;
    private final SharedReading<Map<String, QueueState>> reading;

    public QueueStatistics(Jobs jobs, Jobs main) {
        this.main = jobs.isMain() ? null : main.database();
        this.database = jobs.database();
        this.engine = jobs.engine();
        this.tables = jobs.tables();
        this.features = jobs.features();
        this.reading =
                new SharedReading<>("statistics", () -> database.inEngineTransaction(this::query), engine.ticker());
        jobs.upkeep().onRequest(reading.task());
    }

    public QueueTables queueTables() {
        return tables;
    }

    /**
     * The queues that have rows or a listener here, by name. Empty if the database does not answer in time, so that a
     * scrape never hangs on it.
     */
    public Optional<Map<String, QueueState>> read() {
        return reading.current();
    }

    /** Read anew for each call. */
    public Cluster cluster() {
        return withNodes((tx, nodes) -> Cluster.read(tx, features.gates(), nodes));
    }

    /** Idle nodes report only to the main database. Their limits in another are those that this node has for it. */
    <T> T withNodes(BiFunction<Transaction, List<LiveNode>, T> query) {
        if (main == null) {
            return database.inEngineTransaction(tx -> query.apply(tx, LiveNode.all(tx)));
        }
        features.gates().refresh();
        List<LiveNode> nodes = main.inEngineTransaction(LiveNode::all).stream()
                .map(node -> node.with(features.gates()::limits))
                .toList();
        return database.inEngineTransaction(tx -> query.apply(tx, nodes));
    }

    SharedReading<Map<String, QueueState>> reading() {
        return reading;
    }

    Ticker ticker() {
        return engine.ticker();
    }

    Map<String, QueueState> query(Transaction tx) {
        Set<String> jobQueues = new TreeSet<>(JobScanRepository.of(tx).queues());
        jobQueues.addAll(engine.queues().keySet());
        Set<String> paused = features.gates().pausedQueues(tx);
        jobQueues.addAll(paused);
        jobQueues.removeAll(tables.others().keySet());

        Map<String, QueueState> states = new TreeMap<>();
        query(tx, tables.jobs(), List.copyOf(jobQueues), paused, states);
        tables.others().forEach((queue, table) -> query(tx, table, List.of(queue), paused, states));
        return Collections.unmodifiableMap(states);
    }

    private void query(
            Transaction tx, QueueTable table, List<String> queues, Set<String> paused, Map<String, QueueState> states) {
        Map<String, Map<String, Long>> counts = new HashMap<>();
        features.all(Feature.Describing.class)
                .filter(any -> table instanceof JobTable)
                .forEach(feature -> feature.counts(tx, queues)
                        .forEach((meter, byQueue) ->
                                byQueue.forEach((queue, count) -> counts.computeIfAbsent(queue, name -> new HashMap<>())
                                        .put(meter, count))));
        Map<String, Duration> oldest = new HashMap<>();

        features.gates().withoutPausedPartitions(tx, table.poll(tx, queues)).stream()
                .filter(Hint::isDue)
                .collect(Collectors.groupingBy(Hint::queue))
                .forEach((queue, heads) -> {
                    oldest.put(
                            queue,
                            Collections.min(heads.stream().map(Hint::dueIn).toList())
                                    .negated());
                    counts.computeIfAbsent(queue, name -> new HashMap<>())
                            .put("rowcall.due", paused.contains(queue) ? 0 : countDue(tx, table, queue, heads));
                });
        ScanRepository.of(tx)
                .depths(table, queues)
                .forEach((queue, depth) -> states.put(
                        queue,
                        new QueueState(
                                depth,
                                oldest.getOrDefault(queue, Duration.ZERO),
                                paused.contains(queue),
                                counts.getOrDefault(queue, Map.of()))));
    }

    /** The rows that could start now, given the first of each lane that has any due. */
    private long countDue(Transaction tx, QueueTable table, String queue, List<Hint> heads) {
        Set<String> held = features.all(Feature.Describing.class)
                .flatMap(feature -> feature.heldPartitions(tx, queue).stream())
                .collect(Collectors.toSet());
        Map<Boolean, List<Lane>> plain = heads.stream()
                .map(Hint::lane)
                .filter(lane -> !held.contains(lane.partitionOrEmpty()))
                .collect(Collectors.partitioningBy(lane -> lane.partition() == null));
        long due = ScanRepository.of(tx)
                .countDue(
                        table,
                        queue,
                        plain.getOrDefault(true, List.of()).stream()
                                .map(Lane::number)
                                .toList());
        if (!plain.getOrDefault(false, List.of()).isEmpty()) {
            due += PartitionRepository.of(tx).countDue(queue, held, ScanRepository.CAP);
        }
        return Math.min(due, ScanRepository.CAP);
    }
}
