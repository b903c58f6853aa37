package dev.rowcall.flow;

import dev.rowcall.store.Admission;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * Spaces a queue's starts evenly across all nodes. The queue's row holds when the next start is allowed, in nanoseconds
 * since 1970 by the database's clock. A claim takes the starts that have come due, and moves that time on.
 */
final class RateLimit implements Admission {

    /** How far that time may fall behind. It makes up for a late claim, and is all that idle time saves up. */
    private static final long BURST_NANOS = Duration.ofMillis(100).toNanos();

    private static final long SHORTEST_PAUSE_NANOS = Duration.ofMillis(10).toNanos();
    private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(5).toNanos();

    private record State(long nextStart, long now) {}

    private final long interval;

    RateLimit(Rate rate) {
        this.interval = rate.intervalNanos();
    }

    @Override
    public Allowance admit(Tx tx, String queue, int wanted) {
        LimitRow.lock(tx, queue);
        String table = tx.table("rowcall_limit");
        State state = tx.first(
                        "select next_start, %s from %s where queue = ?"
                                .formatted(tx.dialect().now(), table),
                        row -> new State(row.getLong(1), ChronoUnit.NANOS.between(Instant.EPOCH, Tx.instant(row, 2))),
                        queue)
                .orElseThrow();
        // The upper bound matters after the limit has been raised.
        long next = Math.min(Math.max(state.nextStart(), state.now() - BURST_NANOS), state.now() + interval);
        long due = next > state.now() ? 0 : (state.now() - next) / interval + 1;
        return new Allowance((int) Math.min(wanted, due), taken -> {
            long after = next + taken * interval;
            if (after != state.nextStart()) {
                tx.update("update " + table + " set next_start = ? where queue = ?", after, queue);
            }
            long wait = Math.min(Math.max(after - state.now(), SHORTEST_PAUSE_NANOS), LONGEST_PAUSE_NANOS);
            return taken < due ? Duration.ZERO : Duration.ofNanos(wait);
        });
    }
}
