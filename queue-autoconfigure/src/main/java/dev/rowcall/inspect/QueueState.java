package dev.rowcall.inspect;

import dev.rowcall.store.queue.ScanRepository;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A queue across all nodes.
 *
 * @param depth rows by status, each count capped at {@link ScanRepository#CAP}
 * @param oldestDue how long the longest-waiting due row has waited; zero if none is due
 * @param counts what features count, by the meter's name
 */
public record QueueState(Map<String, Long> depth, Duration oldestDue, boolean paused, Map<String, Long> counts) {

    public long count(String meter) {
        return counts.getOrDefault(meter, 0L);
    }

    /** In two databases. It counts as paused if it is in both, and else rows that wait in a paused one are not late. */
    QueueState plus(QueueState other) {
        Duration oldest = paused == other.paused
                ? Collections.max(List.of(oldestDue, other.oldestDue))
                : paused ? other.oldestDue : oldestDue;
        return new QueueState(sum(depth, other.depth), oldest, paused && other.paused, sum(counts, other.counts));
    }

    boolean hasWork() {
        return !oldestDue.isZero() || depth.getOrDefault("PROCESSING", 0L) > 0;
    }

    private static Map<String, Long> sum(Map<String, Long> one, Map<String, Long> other) {
        Map<String, Long> sum = new LinkedHashMap<>(one);
        other.forEach((name, count) -> sum.merge(name, count, Long::sum));
        return sum;
    }
}
