package dev.rowcall.engine;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Finds the work that no hint announced, and work whose time has come, with one query per table for all queues.
 *
 * <p>This is the only search without a cursor, so it is the one that slows down while an old snapshot keeps dead rows. The whole
 * search then runs less often, and the polls in between look only at what has come due since the last.
 */
final class PollTask {

    private static final long SHORTEST_PAUSE = Duration.ofMillis(20).toNanos();
    private static final long LONGEST_ROUND = Duration.ofSeconds(5).toNanos();
    private static final long MOST_BETWEEN_WHOLE_SEARCHES =
            Duration.ofSeconds(30).toNanos();
    private static final long SLOW = Duration.ofMillis(100).toNanos();
    private static final int PAUSE_PER_COST = 10;
    private static final int PAUSE_PER_SLOW_COST = 30;

    /** For a row that was committed a little after it became due. */
    private static final Duration OVERLAP = Duration.ofMillis(500);

    /** A table's latest whole search. */
    private record Search(long cost, long nextAt) {}

    private final Collection<QueueDefinition> queues;
    private final Ticker ticker;
    private final Duration interval;
    private final Consumer<Hint> receiver;
    private final Map<QueueStore, Search> searches = new HashMap<>();
    private long notBefore;
    private long lastStart;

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
        long pause = interval.toNanos();
        for (Map.Entry<QueueStore, List<String>> table : byStore.entrySet()) {
            pause = Math.min(pause, poll(table.getKey(), table.getValue()));
        }
        lastStart = start;
        long cost = ticker.nanos() - start;
        notBefore = start + cost + Math.max(SHORTEST_PAUSE, Math.min(cost * PAUSE_PER_COST, LONGEST_ROUND - cost));
        return Duration.ofNanos(pause);
    }

    /** Returns how soon it must run again. */
    private long poll(QueueStore store, List<String> names) {
        long start = ticker.nanos();
        Search last = searches.getOrDefault(store, new Search(0, start));
        if (last.nextAt() > start) {
            store.pollRecent(names, OVERLAP.plusNanos(start - lastStart)).forEach(receiver);
            return last.nextAt() - start;
        }
        store.poll(names).forEach(receiver);
        long cost = ticker.nanos() - start;
        // One slow search may only have waited for the pool.
        long usual = Math.min(cost, last.cost());
        long rest = usual < SLOW ? 0 : Math.min(usual * PAUSE_PER_SLOW_COST, MOST_BETWEEN_WHOLE_SEARCHES);
        searches.put(store, new Search(cost, start + cost + rest));
        return Long.MAX_VALUE;
    }
}
