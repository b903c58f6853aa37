package dev.rowcall.inspect;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Features;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.Values;
import dev.rowcall.job.store.JobScanRepository;
import dev.rowcall.job.store.PartitionRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Slices;
import dev.rowcall.store.queue.ScanRepository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Answers why a job waits and who fills a queue. It reads nothing until it is asked. */
public final class Diagnostics implements Feature {

    private static final int TOP = 10;
    private static final int IDS_PER_QUERY = 5_000;

    /** The partitions of one queue that have the most READY jobs, and those that have the earliest. */
    public record Backlogs(List<PartitionRepository.Backlog> largest, List<PartitionRepository.Backlog> oldest) {

        public static final Backlogs NONE = new Backlogs(List.of(), List.of());
    }

    /** A queue, and how many of the ready rows that were counted wait for a later time. */
    public record Counts(QueueState state, long notDue) {}

    private final Database database;
    private final Features features;
    private final Values values;
    private final QueueStatistics statistics;
    private final SharedReading<Map<String, Counts>> counts;
    private final SharedReading<Map<String, Backlogs>> backlogs;

    public Diagnostics(Jobs jobs, QueueStatistics statistics) {
        this.database = jobs.database();
        this.features = jobs.features();
        this.values = jobs.values();
        this.statistics = statistics;
        this.counts = new SharedReading<>("queue-counts", this::countQueues, statistics.ticker());
        this.backlogs = new SharedReading<>("partition-statistics", this::countBacklogs, statistics.ticker());
        jobs.upkeep().onRequest(counts.task());
        jobs.upkeep().onRequest(backlogs.task());
    }

    /** By the database's clock. */
    public Instant now() {
        return database.inEngineStatement(Transaction::now);
    }

    public JobSituation situationOf(JobInfo job) {
        return statistics.withNodes((tx, nodes) -> JobSituation.read(tx, features, nodes, job));
    }

    /** The ids of those that a retry would take, as far as can be told beforehand. */
    public List<Long> retryable(List<JobSummary> jobs) {
        List<Long> ended = new ArrayList<>(jobs.stream()
                .filter(job -> Set.of(JobStatus.FAILED, JobStatus.CANCELLED).contains(job.status()))
                .map(JobSummary::id)
                .toList());
        Set<Long> undone = new HashSet<>();
        Slices.of(ended, IDS_PER_QUERY)
                .forEach(ids -> database.inEngineTransaction(tx -> undone.addAll(features.all(Feature.Describing.class)
                        .flatMap(feature -> feature.undone(tx, ids).stream())
                        .toList())));
        ended.removeIf(undone::contains);
        return ended;
    }

    /** As JSON. */
    public Optional<String> checkpoint(long job) {
        return database.inEngineTransaction(tx -> features.describe(feature -> feature.checkpoint(tx, job)))
                .map(values::decode);
    }

    public LiveQueue queue(String name) {
        return statistics.withNodes((tx, nodes) -> LiveQueue.read(tx, features.gates(), nodes, name));
    }

    public Map<String, LivePartition> partitions(String queue, LiveQueue live, Set<String> names) {
        return database.inEngineTransaction(tx -> LivePartition.read(tx, features.gates(), queue, live, names));
    }

    /** Up to {@link ScanRepository#CAP}. */
    public long readyIn(String queue, String partition) {
        return database.inEngineTransaction(
                tx -> PartitionRepository.of(tx).countReady(queue, partition, ScanRepository.CAP));
    }

    /** The first, by name, of those that are paused or have limits of their own. */
    public List<String> partitionsWithSettings(String queue, int limit) {
        return database.inEngineTransaction(tx -> features.gates().partitions(tx, queue, limit));
    }

    /** By queue. Empty until they have been counted once. */
    public Optional<Aged<Map<String, Counts>>> counts() {
        return counts.latest();
    }

    /** Empty until they have been counted once. */
    public Optional<Aged<Backlogs>> backlogs(String queue) {
        return backlogs.latest().map(all -> new Aged<>(all.value().getOrDefault(queue, Backlogs.NONE), all.age()));
    }

    private Map<String, Counts> countQueues() {
        return database.inEngineTransaction(tx -> {
            Map<String, Counts> all = new HashMap<>();
            statistics
                    .query(tx)
                    .forEach((queue, state) -> all.put(
                            queue,
                            new Counts(
                                    state,
                                    ScanRepository.of(tx)
                                            .countNotDue(
                                                    statistics.queueTables().of(queue), queue))));
            return all;
        });
    }

    private Map<String, Backlogs> countBacklogs() {
        return database.inEngineTransaction(tx -> JobScanRepository.of(tx).queues(List.of(JobStatus.READY)).stream()
                .collect(Collectors.toMap(
                        queue -> queue,
                        queue -> new Backlogs(
                                PartitionRepository.of(tx).largest(queue, TOP),
                                PartitionRepository.of(tx).oldest(queue, TOP)))));
    }
}
