package dev.rowcall.engine;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Finds the work that no hint announced, and work whose time has come, with one query per table for all queues.
 *
 * <p>This is the only search without a cursor, so it is the one that slows down while an old snapshot keeps dead rows.
 * It then runs less often, and claims go on beside it.
 */
final class PollTask {

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(20);
    private static final Duration LONGEST_ROUND = Duration.ofSeconds(5);
    private static final int PAUSE_PER_COST = 10;

    private final Collection<QueueDefinition> queues;
    private final Ticker ticker;
    private final Duration interval;
    private final Consumer<Hint> receiver;
    private long notBefore;

    PollTask(Collection<QueueDefinition> queues, Duration interval, Consumer<Hint> receiver, Ticker ticker) {
        this.ticker = ticker;
        this.queues = queues;
        this.interval = interval;
        this.receiver = receiver;
    }

    Duration runOnce() {
        long start = ticker.nanos();
        if (notBefore - start > 0) {
            return Duration.ofNanos(notBefore - start);
        }
        Map<QueueStore, List<String>> byStore = queues.stream()
                .collect(Collectors.groupingBy(
                        QueueDefinition::store, Collectors.mapping(QueueDefinition::name, Collectors.toList())));
        byStore.forEach((store, names) -> store.poll(names).forEach(receiver));

        long cost = ticker.nanos() - start;
        long rest = Math.min(cost * PAUSE_PER_COST, Math.max(LONGEST_ROUND.toNanos() - cost, cost));
        notBefore = start + cost + Math.max(SHORTEST_PAUSE.toNanos(), rest);
        return interval;
    }
}
