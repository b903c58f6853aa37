package dev.rowcall.engine;

import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.engine.port.Position;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The lanes of one queue that may have due rows, each with the lowest position where one may be.
 *
 * <p>Claims only walk forward from here, so they never wade through the index entries of rows that are gone, which an
 * old snapshot can keep by the million. A lane is forgotten when a claim finds its end, and only a hint brings it back.
 */
final class Cursors {

    private static final int LANES_PER_CLAIM = 64;

    private final LaneOrder order;
    private final Ticker ticker;
    private final NavigableMap<Long, Position> lanes = new TreeMap<>(Comparator.reverseOrder());
    private final Map<Long, Long> restingUntil = new ConcurrentHashMap<>();
    private long lastServed = Long.MAX_VALUE;

    Cursors(LaneOrder order, Ticker ticker) {
        this.ticker = ticker;
        this.order = order;
    }

    synchronized void rewind(Cursor cursor) {
        lanes.merge(cursor.lane(), cursor.from(), Position::min);
    }

    /** Keeps claims off the lane for a time. */
    void rest(long lane, Duration time) {
        restingUntil.put(lane, ticker.nanos() + time.toNanos());
    }

    boolean isResting(long lane) {
        Long until = restingUntil.isEmpty() ? null : restingUntil.get(lane);
        return until != null && until - ticker.nanos() > 0;
    }

    /** How long until the next rest ends. One that has ended counts until the next {@link #take()}. */
    Optional<Duration> shortestRest() {
        long now = ticker.nanos();
        return restingUntil.values().stream()
                .map(until -> Duration.ofNanos(until - now))
                .min(Comparator.naturalOrder());
    }

    /**
     * Removes the cursors for one claim, which puts back those it has not exhausted. A hint that arrives in between
     * thus survives, whatever the claim saw.
     */
    synchronized List<Cursor> take() {
        restingUntil.values().removeIf(until -> until - ticker.nanos() <= 0);
        List<Cursor> taken = Stream.concat(
                        lanes.tailMap(lastServed, false).entrySet().stream(),
                        lanes.headMap(lastServed, true).entrySet().stream())
                .filter(lane -> !isResting(lane.getKey()))
                .limit(LANES_PER_CLAIM)
                .map(lane -> new Cursor(lane.getKey(), lane.getValue()))
                .toList();
        taken.forEach(cursor -> lanes.remove(cursor.lane()));
        if (order == LaneOrder.IN_TURN && !taken.isEmpty()) {
            lastServed = taken.get(0).lane();
        }
        return taken;
    }
}
