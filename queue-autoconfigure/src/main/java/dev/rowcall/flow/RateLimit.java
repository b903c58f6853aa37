package dev.rowcall.flow;

import dev.rowcall.store.Admission;
import dev.rowcall.store.LimitRepository;
import dev.rowcall.store.Transaction;
import java.time.Duration;

/**
 * Spaces a queue's starts evenly across all nodes. The queue's row holds when the next start is allowed, in nanoseconds
 * since 1970 by the database's clock. A claim takes the starts that have come due, and moves that time on.
 */
final class RateLimit implements Admission {

    /** How far that time may fall behind. It makes up for a late claim, and is all that idle time saves up. */
    private static final long BURST_NANOS = Duration.ofMillis(100).toNanos();

    private static final long SHORTEST_PAUSE_NANOS = Duration.ofMillis(10).toNanos();
    private static final long LONGEST_PAUSE_NANOS = Duration.ofSeconds(5).toNanos();

    private final long interval;

    RateLimit(Rate rate) {
        this.interval = rate.intervalNanos();
    }

    @Override
    public Allowance admit(Transaction tx, String queue, int wanted) {
        LimitRepository.Pace pace = tx.limits().lockPace(queue);
        // The upper bound matters after the limit has been raised.
        long next = Math.min(Math.max(pace.nextStart(), pace.now() - BURST_NANOS), pace.now() + interval);
        long due = next > pace.now() ? 0 : (pace.now() - next) / interval + 1;
        return new Allowance((int) Math.min(wanted, due), taken -> {
            long after = next + taken * interval;
            if (after != pace.nextStart()) {
                tx.limits().setNextStart(queue, after);
            }
            long wait = Math.min(Math.max(after - pace.now(), SHORTEST_PAUSE_NANOS), LONGEST_PAUSE_NANOS);
            return taken < due ? Duration.ZERO : Duration.ofNanos(wait);
        });
    }
}
