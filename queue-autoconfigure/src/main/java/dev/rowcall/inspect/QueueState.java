package dev.rowcall.inspect;

import dev.rowcall.store.queue.ScanRepository;
import java.time.Duration;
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
}
