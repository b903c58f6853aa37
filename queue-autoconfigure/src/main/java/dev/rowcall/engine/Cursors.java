package dev.rowcall.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The lanes of one queue that may have due rows, each with the lowest position where one may be.
 *
 * <p>Claims only walk forward from here, so they never wade through the index entries of rows that are gone, which an
 * old snapshot can keep by the million. A lane is forgotten when a claim finds its end, and only a hint brings it back.
 */
final class Cursors {

    private static final int LANES_PER_CLAIM = 64;

    private final LaneOrder order;
    private final NavigableMap<Long, Position> lanes = new TreeMap<>(Comparator.reverseOrder());
    private long lastServed = Long.MAX_VALUE;

    Cursors(LaneOrder order) {
        this.order = order;
    }

    synchronized void rewind(Cursor cursor) {
        lanes.merge(cursor.lane(), cursor.from(), Position::min);
    }

    /**
     * Removes the cursors for one claim, which puts back those it has not exhausted. A hint that arrives in between
     * thus survives, whatever the claim saw.
     */
    synchronized List<Cursor> take() {
        List<Cursor> taken = new ArrayList<>();
        while (!lanes.isEmpty() && taken.size() < LANES_PER_CLAIM) {
            Map.Entry<Long, Position> next = order == LaneOrder.IN_TURN ? lanes.higherEntry(lastServed) : null;
            if (next == null) {
                next = lanes.firstEntry();
            }
            taken.add(new Cursor(next.getKey(), next.getValue()));
            lanes.remove(next.getKey());
        }
        if (!taken.isEmpty()) {
            lastServed = taken.get(0).lane();
        }
        return taken;
    }
}
