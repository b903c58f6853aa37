package dev.rowcall.inspect;

import dev.rowcall.job.store.PartitionRepository;
import dev.rowcall.settings.Limits;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Gates;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One queue's claims at this moment.
 *
 * @param limits as a live node applies them; empty if none listens to the queue
 * @param claimed claimed jobs by partition
 */
public record LiveQueue(
        Instant at, boolean paused, List<LiveNode> nodes, Optional<Limits> limits, Map<String, Long> claimed) {

    static LiveQueue read(Transaction tx, Gates gates, List<LiveNode> nodes, String queue) {
        return new LiveQueue(
                tx.now(),
                gates.pausedQueues(tx).contains(queue),
                nodes,
                nodes.stream()
                        .flatMap(node -> Stream.ofNullable(node.queues().get(queue)))
                        .findFirst(),
                PartitionRepository.of(tx).countClaimed(queue));
    }

    public int allClaimed() {
        return claimed.values().stream().mapToInt(Long::intValue).sum();
    }
}
