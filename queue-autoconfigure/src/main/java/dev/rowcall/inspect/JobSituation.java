package dev.rowcall.inspect;

import dev.rowcall.JobInfo;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.store.GroupRepository;
import dev.rowcall.store.HindranceRepository;
import dev.rowcall.store.OrderKeyRepository;
import dev.rowcall.store.PartitionRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.UniqueKeyRepository;
import java.util.Optional;
import java.util.Set;

/**
 * What lies around one job.
 *
 * @param blocker the job that it is WAITING for; if it is READY, its partition's first; and if it has ended, the holder of its unique key
 */
public record JobSituation(
        HindranceRepository.Marks marks, LiveQueue queue, Optional<LivePartition> partition, Optional<Long> blocker) {

    static JobSituation read(Transaction tx, JobInfo job) {
        LiveQueue queue = LiveQueue.read(tx, job.queue());
        return new JobSituation(
                new HindranceRepository(tx)
                        .marks(job.id())
                        .orElse(new HindranceRepository.Marks(false, Stage.NEW, false)),
                queue,
                job.partition()
                        .map(name -> LivePartition.read(tx, job.queue(), queue, Set.of(name))
                                .get(name)),
                blockerOf(tx, job).filter(other -> other != job.id()));
    }

    private static Optional<Long> blockerOf(Transaction tx, JobInfo job) {
        return switch (job.status()) {
            case WAITING ->
                job.orderKey()
                        .flatMap(key -> new OrderKeyRepository(tx).first(job.queue(), key))
                        .or(() -> new GroupRepository(tx).openMemberBefore(job.id()));
            case READY ->
                job.partition()
                        .flatMap(name -> PartitionRepository.of(tx).firstJobs(job.queue(), name).stream()
                                .findFirst())
                        .map(head -> head.from().id());
            case FAILED, CANCELLED ->
                job.uniqueKey().flatMap(key -> new UniqueKeyRepository(tx).holder(job.queue(), key));
            case PROCESSING, DONE -> Optional.empty();
        };
    }
}
