package dev.rowcall.inspect;

import dev.rowcall.CircuitInfo;
import dev.rowcall.JobInfo;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Features;
import dev.rowcall.job.store.AttemptRepository;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.PartitionRepository;
import dev.rowcall.store.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What lies around one job.
 *
 * @param undone whether it is a workflow whose compensations have all run
 * @param blocker the job that it is WAITING for; if it is READY, its partition's first; and if it has ended, the holder of its unique key
 */
public record JobSituation(
        JobRepository.Marks marks,
        boolean undone,
        LiveQueue queue,
        Optional<LivePartition> partition,
        Optional<Long> blocker,
        List<Instant> retries,
        Optional<CircuitInfo> circuit,
        Map<String, String> signalPayloads) {

    static JobSituation read(Transaction tx, Features features, List<LiveNode> nodes, JobInfo job) {
        LiveQueue queue = LiveQueue.read(tx, features.gates(), nodes, job.queue());
        Optional<Long> blocker = switch (job.status()) {
            case WAITING, FAILED, CANCELLED -> features.describe(feature -> feature.blocker(tx, job));
            case READY ->
                job.partition()
                        .flatMap(name -> PartitionRepository.of(tx).firstJobs(job.queue(), name).stream()
                                .findFirst())
                        .map(first -> first.from().id());
            case PROCESSING, DONE -> Optional.empty();
        };
        JobRepository.Marks marks = new JobRepository(tx).marks(job.id());
        return new JobSituation(
                marks,
                marks.stage() != Stage.NEW
                        && features.all(Feature.Describing.class)
                                .anyMatch(feature ->
                                        !feature.undone(tx, List.of(job.id())).isEmpty()),
                queue,
                job.partition()
                        .map(name -> LivePartition.read(tx, features.gates(), job.queue(), queue, Set.of(name))
                                .get(name)),
                blocker.filter(other -> other != job.id()),
                new AttemptRepository(tx).retries(job.id(), job.enqueuedAt()),
                features.describe(feature -> feature.openCircuit(tx, job)),
                features.describe(feature -> feature.signalPayloads(tx, job)).orElse(Map.of()));
    }
}
