package dev.rowcall.circuits;

import dev.rowcall.CircuitInfo;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.circuits.store.CircuitRepository;
import dev.rowcall.engine.port.Breaker;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.ErasedJob;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.settings.QueueProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Circuit breakers, for the queues that have {@link QueueListener#breakAfter()}. */
public final class Circuits implements Feature, Feature.Describing, ListenerAdapter {

    /** With no failure for so long, it has no jobs or no breaker any more. */
    private static final Duration IDLE = Duration.ofDays(30);

    private final Database database;
    private final QueueTables tables;

    public Circuits(Jobs jobs) {
        this.database = jobs.database();
        this.tables = jobs.tables();
        jobs.upkeep().purge(tx -> CircuitRepository.deleteIdle(tx, IDLE));
    }

    public List<CircuitInfo> openCircuits(String queue) {
        QueueNames.check(queue);
        return database.read(tx -> new CircuitRepository(tx, queue).open());
    }

    public boolean closeCircuit(String queue) {
        return close(queue, "");
    }

    public boolean closeCircuit(String queue, String partition) {
        return close(
                queue,
                JobOptions.defaults().withPartition(partition).partition().orElseThrow());
    }

    @Override
    public FeatureTables tables() {
        return CircuitRepository.TABLES;
    }

    @Override
    public Optional<Breaker> breaker(String queue, List<QueueProperties> settings) {
        return QueueProperties.breaksAfter(settings)
                .filter(any -> tables.holdsJobs(queue))
                .map(failures -> new QueueBreaker(
                        database,
                        queue,
                        failures,
                        QueueProperties.settings(settings, 1).backoff()));
    }

    @Override
    public Optional<CircuitInfo> openCircuit(Transaction tx, JobInfo job) {
        return new CircuitRepository(tx, job.queue()).findOpen(job.partition().orElse(""));
    }

    @Override
    public Map<String, Map<String, Long>> counts(Transaction tx, List<String> queues) {
        return Map.of("rowcall.circuits.open", CircuitRepository.countOpen(tx));
    }

    @Override
    public Set<String> heldPartitions(Transaction tx, String queue) {
        return new CircuitRepository(tx, queue).openPartitions();
    }

    /** A circuit does not say whose error it has. */
    @Override
    public void afterErasure(Transaction tx, List<ErasedJob> jobs) {
        jobs.stream()
                .map(ErasedJob::queue)
                .distinct()
                .sorted()
                .forEach(queue -> new CircuitRepository(tx, queue).forgetErrors());
    }

    private boolean close(String queue, String partition) {
        QueueNames.check(queue);
        return database.write(tx -> new CircuitRepository(tx, queue).deleteIfOpen(partition));
    }
}
