package dev.rowcall.flow;

import dev.rowcall.settings.Limits;
import dev.rowcall.settings.Rate;
import dev.rowcall.store.Gate;
import dev.rowcall.store.GateRepository;
import dev.rowcall.store.PaceRepository;
import dev.rowcall.store.PartitionRepository;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** How many jobs one claim may take from each of some partitions. Where any has a limit, the queue's claims take turns on its lock. */
final class PartitionLimits {

    /** Only a slot that another node has left unused, or a resume, is found this way. */
    private static final Duration LOOK_AGAIN = Duration.ofMillis(100);

    private final String queue;
    private final Set<String> paused = new HashSet<>();
    private final Map<String, Integer> slots = new HashMap<>();
    private final Map<String, Starts> starts = new HashMap<>();
    private final Map<String, Long> nextStarts = new HashMap<>();

    private PartitionLimits(String queue) {
        this.queue = queue;
    }

    /** The function gives a partition's limits from what is stored for it. */
    static PartitionLimits read(Transaction tx, String queue, List<String> partitions, UnaryOperator<Limits> limitsOf) {
        PartitionLimits read = new PartitionLimits(queue);
        // A job that has the lane's number as its own priority has no partition.
        List<String> named = partitions.stream().filter(name -> !name.isEmpty()).toList();
        Map<String, Gate> stored = new GateRepository(tx).of(queue, named);
        Map<String, Rate> parsed = new HashMap<>();
        Map<String, Rate> rates = new HashMap<>();
        for (String name : named) {
            Gate gate = stored.getOrDefault(name, Gate.OPEN);
            Limits limits = limitsOf.apply(gate.limits());
            if (gate.paused()) {
                read.paused.add(name);
                continue;
            }
            Optional.ofNullable(limits.partitionConcurrency()).ifPresent(most -> read.slots.put(name, most));
            Optional.ofNullable(limits.partitionRateLimit())
                    .ifPresent(rate -> rates.put(name, parsed.computeIfAbsent(rate, Rate::parse)));
        }
        read.readUse(tx, rates);
        return read;
    }

    int of(String partition) {
        Starts rated = starts.get(partition);
        long most = Math.min(
                slots.getOrDefault(partition, Integer.MAX_VALUE), rated == null ? Integer.MAX_VALUE : rated.due());
        return paused.contains(partition) ? 0 : (int) Math.max(0, most);
    }

    /** How long until a partition that may have no job is worth another look. */
    Duration waitOf(String partition) {
        Starts rated = starts.get(partition);
        return rated != null && rated.due() == 0 ? rated.untilNext() : LOOK_AGAIN;
    }

    void take(String partition, int jobs) {
        slots.computeIfPresent(partition, (name, free) -> free - jobs);
        Starts rated = starts.computeIfPresent(partition, (name, before) -> before.after(jobs));
        if (rated != null && (jobs > 0 || rated.wasBroughtForward())) {
            nextStarts.put(partition, rated.next());
        }
    }

    void save(Transaction tx) {
        new PaceRepository(tx).setNextStarts(queue, nextStarts);
    }

    private void readUse(Transaction tx, Map<String, Rate> rates) {
        if (!rates.isEmpty()) {
            long now = new PaceRepository(tx).lockAndRead(queue).now();
            Map<String, Long> stored = new PaceRepository(tx).nextStarts(queue, rates.keySet());
            rates.forEach((name, rate) -> starts.put(name, Starts.of(rate, stored.getOrDefault(name, 0L), now)));
        }
        if (!slots.isEmpty()) {
            new PaceRepository(tx).lock(queue);
            PartitionRepository.of(tx)
                    .countClaimed(queue)
                    .forEach(
                            (name, claimed) -> slots.computeIfPresent(name, (same, most) -> most - claimed.intValue()));
        }
    }
}
