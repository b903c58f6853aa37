package dev.rowcall.workflow;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Stage;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The long histories that this node has read lately, within a bound. A run takes its own out, so that no two share one. */
final class Histories {
    private static final long MOST_BYTES = 24 * 1024 * 1024;

    /** Fewer cost no more to read than to check. */
    private static final int FEWEST_RECORDS = 16;

    private final Map<String, History> leastRecentFirst = new LinkedHashMap<>();
    private long weight;

    /** An empty one if it has none. A compensation's record changes with no new revision, so a run that undoes reads all anew. */
    synchronized History take(Attempt attempt) {
        History history = leastRecentFirst.isEmpty()
                ? null
                : leastRecentFirst.remove(attempt.content().idempotencyKey());
        weight -= history == null ? 0 : history.weight();
        return history == null || attempt.workflow().stage() != Stage.RUNNING ? new History() : history;
    }

    synchronized void keep(Attempt attempt, History history) {
        if (history.steps().size() >= FEWEST_RECORDS
                && attempt.workflow().stage() == Stage.RUNNING
                && leastRecentFirst.putIfAbsent(attempt.content().idempotencyKey(), history) == null) {
            weight += history.weight();
            for (Iterator<History> oldest = leastRecentFirst.values().iterator();
                    weight > MOST_BYTES;
                    oldest.remove()) {
                weight -= oldest.next().weight();
            }
        }
    }
}
