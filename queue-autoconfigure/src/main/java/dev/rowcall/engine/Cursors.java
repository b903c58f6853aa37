package dev.rowcall.engine;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.engine.port.Position;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lanes of one queue that may have due rows, each with the lowest position where one may be. Partitions take turns in the order
 * of their names, and the lanes with no partition count as one more.
 *
 * <p>Claims only walk forward from here, so they never wade through the index entries of rows that are gone, which an old snapshot can
 * keep by the million. A lane is forgotten when a claim finds its end, and only a hint brings it back.
 */
final class Cursors {

    private static final int LANES_PER_PARTITION = 64;

    private final LaneOrder order;
    private final Ticker ticker;
    private final NavigableMap<Lane, Position> lanes = new TreeMap<>();

    /** By the lanes' number. */
    private final Map<Long, Long> restingUntil = new ConcurrentHashMap<>();

    /** The partitions that must wait, by {@link Lane#partitionOrEmpty()}. */
    private final Map<String, Long> heldUntil = new ConcurrentHashMap<>();

    /** Those with an outcome since the latest claim began, which it may not have seen. */
    private final Set<String> freed = new HashSet<>();

    private Lane lastServed = Lane.of(Long.MAX_VALUE);

    Cursors(LaneOrder order, Ticker ticker) {
        this.ticker = ticker;
        this.order = order;
    }

    synchronized void rewind(Cursor cursor) {
        lanes.merge(cursor.lane(), cursor.from(), Position::min);
    }

    /** Keeps claims off the lane for a time, and off its like in other partitions. */
    void rest(Lane lane, Duration time) {
        restingUntil.put(lane.number(), ticker.nanos() + time.toNanos());
    }

    boolean isResting(Lane lane) {
        Long until = restingUntil.isEmpty() ? null : restingUntil.get(lane.number());
        return until != null && until - ticker.nanos() > 0;
    }

    boolean isAnyHeld() {
        return !heldUntil.isEmpty();
    }

    /** An outcome in this partition has been committed. */
    synchronized void free(String partition) {
        heldUntil.remove(partition);
        freed.add(partition);
    }

    /** How long until the next rest or hold ends. One that has ended counts until the next {@link #take}. */
    Optional<Duration> shortestRest() {
        return Stream.concat(restingUntil.values().stream(), heldUntil.values().stream())
                .min(Comparator.naturalOrder())
                .map(until -> Duration.ofNanos(until - ticker.nanos()));
    }

    /**
     * Removes the cursors of the next partitions for one claim, which puts back those it has not exhausted. A hint that arrives in
     * between thus survives, whatever the claim saw.
     */
    synchronized List<Cursor> take(int mostPartitions) {
        long now = ticker.nanos();
        Stream.of(restingUntil, heldUntil).forEach(ends -> ends.values().removeIf(until -> until - now <= 0));
        freed.clear();
        List<Cursor> taken = new ArrayList<>();
        Map<Optional<String>, Integer> lanesOf = new HashMap<>();
        for (Map<Lane, Position> stretch : List.of(lanes.tailMap(lastServed, false), lanes.headMap(lastServed, true))) {
            for (Map.Entry<Lane, Position> lane : stretch.entrySet()) {
                Optional<String> partition = Optional.ofNullable(lane.getKey().partition());
                if (lanesOf.size() == mostPartitions && !lanesOf.containsKey(partition)) {
                    break;
                }
                if (!isResting(lane.getKey())
                        && !heldUntil.containsKey(lane.getKey().partitionOrEmpty())
                        && lanesOf.merge(partition, 1, Integer::sum) <= LANES_PER_PARTITION) {
                    taken.add(new Cursor(lane.getKey(), lane.getValue()));
                }
            }
        }
        taken.forEach(cursor -> lanes.remove(cursor.lane()));
        return taken;
    }

    /** The next claim begins after the last partition that this one has served. */
    synchronized void afterClaim(List<Cursor> asked, Claim claim) {
        claim.held().forEach((partition, time) -> {
            if (!freed.contains(partition)) {
                heldUntil.put(partition, ticker.nanos() + time.toNanos());
            }
        });
        if (order == LaneOrder.IN_TURN) {
            lastServed = asked.get(0).lane();
            return;
        }
        Set<@Nullable String> served = new HashSet<>();
        claim.rows().forEach(row -> served.add(row.lane().partition()));
        asked.stream()
                .map(Cursor::lane)
                .filter(lane -> served.contains(lane.partition()))
                .forEach(lane -> lastServed = new Lane(lane.partition(), Long.MIN_VALUE));
    }
}
