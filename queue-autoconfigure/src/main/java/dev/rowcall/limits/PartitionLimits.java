package dev.rowcall.limits;

import dev.rowcall.job.store.PartitionRepository;
import dev.rowcall.limits.store.GateRepository;
import dev.rowcall.limits.store.PaceRepository;
import dev.rowcall.settings.Limits;
import dev.rowcall.settings.Rate;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Gate;
import dev.rowcall.store.queue.Gates;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** How many jobs one claim may take from each of some partitions. Where any has a limit, the queue's claims take turns on its lock. */
final class PartitionLimits implements Gates.OfPartitions {

    /** Only a slot that another node has left unused is found this way. */
    private static final Duration LOOK_AGAIN = Duration.ofMillis(100);

    private final PaceRepository paces;
    private final String queue;
    private final List<String> partitions;
    private final Set<String> paused = new HashSet<>();
    private final Map<String, Integer> slots = new HashMap<>();
    private final Map<String, AllowedStarts> starts = new HashMap<>();

    /** The function gives a partition's limits from those that are stored for it. */
    PartitionLimits(Transaction tx, String queue, List<String> partitions, UnaryOperator<Limits> inForce) {
        this.paces = new PaceRepository(tx);
        this.queue = queue;
        this.partitions = partitions;
        Map<String, Gate> gates = new GateRepository(tx).of(queue, partitions);
        Map<String, Rate> parsed = new HashMap<>();
        Map<String, Rate> rates = new HashMap<>();
        for (String name : partitions) {
            Gate gate = gates.getOrDefault(name, Gate.OPEN);
            Limits limits = gate.paused() ? Limits.NONE : inForce.apply(gate.limits());
            if (gate.paused()) {
                paused.add(name);
            }
            Optional.ofNullable(limits.partitionConcurrency()).ifPresent(most -> slots.put(name, most));
            Optional.ofNullable(limits.partitionRateLimit())
                    .ifPresent(rate -> rates.put(name, parsed.computeIfAbsent(rate, Rate::parse)));
        }
        if (!rates.isEmpty()) {
            long now = paces.lockAndRead(queue).now();
            Map<String, Long> stored = paces.nextStarts(queue, rates.keySet());
            rates.forEach((name, rate) -> starts.put(name, AllowedStarts.of(rate, stored.getOrDefault(name, 0L), now)));
        }
        if (!slots.isEmpty()) {
            paces.lock(queue);
            PartitionRepository.of(tx)
                    .countClaimed(queue)
                    .forEach(
                            (name, claimed) -> slots.computeIfPresent(name, (same, most) -> most - claimed.intValue()));
        }
    }

    @Override
    public boolean isPaused(String partition) {
        return paused.contains(partition);
    }

    @Override
    public int room(String partition) {
        AllowedStarts rated = starts.get(partition);
        long most = Math.min(
                slots.getOrDefault(partition, Integer.MAX_VALUE), rated == null ? Integer.MAX_VALUE : rated.due());
        return isPaused(partition) ? 0 : (int) Math.max(0, most);
    }

    @Override
    public Map<String, Duration> take(Map<String, Integer> jobs) {
        Map<String, Long> nextStarts = new HashMap<>();
        Map<String, Duration> held = new HashMap<>();
        for (String partition : partitions) {
            int taken = jobs.getOrDefault(partition, 0);
            slots.computeIfPresent(partition, (name, free) -> free - taken);
            AllowedStarts rated = starts.computeIfPresent(partition, (name, before) -> before.after(taken));
            if (rated != null && (taken > 0 || rated.wasBroughtForward())) {
                nextStarts.put(partition, rated.next());
            }
            if (room(partition) == 0) {
                held.put(partition, rated != null && rated.due() == 0 ? rated.untilNext() : LOOK_AGAIN);
            }
        }
        paces.setNextStarts(queue, nextStarts);
        return held;
    }
}
