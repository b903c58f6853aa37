package dev.rowcall.limits;

import dev.rowcall.JobOptions;
import dev.rowcall.QueueLimits;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Pace;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.PartitionRepository;
import dev.rowcall.limits.store.GateRepository;
import dev.rowcall.limits.store.PaceRepository;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.settings.Limits;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.settings.QueueProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Gate;
import dev.rowcall.store.queue.Gates;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Pauses, rate limits and concurrency limits, for queues and for their partitions. */
public final class PausesAndLimits implements Feature, Feature.Describing, Feature.Timed, ListenerAdapter {

    private final Database database;
    private final QueueGates gates;
    private final boolean main;
    private final Consumer<Hint> announcer;

    public PausesAndLimits(Jobs jobs) {
        this.database = jobs.database();
        this.gates = new QueueGates(database, true, jobs.isMain());
        this.main = jobs.isMain();
        this.announcer = jobs.engine()::announce;
        if (main) {
            jobs.upkeep().whileAny(GateRepository.OF_QUEUES, gates.task());
        } else {
            jobs.upkeep().onWorkers(gates.task());
        }
        jobs.upkeep().purge(tx -> new PaceRepository(tx).deletePassed(AllowedStarts.BURST));
    }

    @Override
    public Optional<Gates> gates() {
        return Optional.of(gates);
    }

    @Override
    public FeatureTables tables() {
        return GateRepository.TABLES;
    }

    @Override
    public void registered(String queue, List<QueueProperties> settings) {
        gates.configure(queue, QueueProperties.limits(settings));
    }

    @Override
    public Optional<Pace> pace(String queue, List<QueueProperties> settings) {
        return QueueProperties.totalRateLimit(settings).map(rate -> new TotalRateLimit(database, queue, rate));
    }

    @Override
    public Set<String> heldPartitions(Transaction tx, String queue) {
        return new GateRepository(tx).pausedPartitions(queue);
    }

    @Override
    public void afterATestsRuns() {
        database.write(tx -> new PaceRepository(tx).deleteAll());
    }

    public boolean pause(String queue) {
        return setPaused(queue, null, true);
    }

    public boolean resume(String queue) {
        return setPaused(queue, null, false);
    }

    public boolean isPaused(String queue) {
        return gate(queue, null).paused();
    }

    public boolean pause(String queue, String partition) {
        return setPaused(queue, checked(partition), true);
    }

    public boolean resume(String queue, String partition) {
        return setPaused(queue, checked(partition), false);
    }

    public boolean isPaused(String queue, String partition) {
        return gate(queue, checked(partition)).paused();
    }

    public void overrideLimits(String queue, QueueLimits limits) {
        setLimits(queue, null, Limits.of(limits));
    }

    public void overrideLimits(String queue, String partition, QueueLimits limits) {
        Limits checked = Limits.of(limits);
        Assert.isTrue(
                checked.rateLimit() == null && checked.globalConcurrency() == null,
                "A partition's limits are set by withPartitionRateLimit and withPartitionConcurrency");
        setLimits(queue, checked(partition), checked);
    }

    public QueueLimits overriddenLimits(String queue) {
        return gate(queue, null).limits().toQueueLimits();
    }

    public QueueLimits overriddenLimits(String queue, String partition) {
        return gate(queue, checked(partition)).limits().toQueueLimits();
    }

    private boolean setPaused(String queue, @Nullable String partition, boolean paused) {
        QueueNames.check(queue);
        return database.write(tx -> {
            boolean changed = new GateRepository(tx).setPaused(queue, partition, paused);
            if (changed && !paused && partition != null) {
                tx.announceAfterCommit(PartitionRepository.of(tx).firstJobs(queue, partition), announcer);
            } else if (changed && !paused && !main) {
                // Nodes do not keep trying a registered database's paused queue.
                tx.announceAfterCommit(List.of(Hint.toSearch(queue)), announcer);
            }
            return changed;
        });
    }

    private void setLimits(String queue, @Nullable String partition, Limits limits) {
        QueueNames.check(queue);
        database.write(tx -> {
            tx.afterCommit(gates.task()::wake);
            return new GateRepository(tx).setLimits(queue, partition, limits);
        });
    }

    private Gate gate(String queue, @Nullable String partition) {
        QueueNames.check(queue);
        return database.read(tx -> new GateRepository(tx).find(queue, partition));
    }

    /** By the rules for a job's. */
    private static String checked(String partition) {
        return JobOptions.defaults().withPartition(partition).partition().orElseThrow();
    }
}
