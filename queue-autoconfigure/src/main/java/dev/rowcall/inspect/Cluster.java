package dev.rowcall.inspect;

import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Gates;
import dev.rowcall.store.queue.ScanRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What all nodes are doing, at one time by the database's clock.
 *
 * @param oldestTransaction see {@link ScanRepository#oldestTransaction()}
 */
public record Cluster(
        Instant at,
        List<LiveNode> nodes,
        Map<String, Activity> activity,
        Set<String> pausedQueues,
        Optional<Duration> oldestTransaction) {

    static Cluster read(Transaction tx, Gates gates, List<LiveNode> nodes) {
        return new Cluster(
                tx.now(),
                nodes,
                Activity.byQueue(tx),
                gates.pausedQueues(tx),
                ScanRepository.of(tx).oldestTransaction());
    }
}
