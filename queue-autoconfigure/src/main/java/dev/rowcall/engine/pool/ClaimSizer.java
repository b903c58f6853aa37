package dev.rowcall.engine.pool;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/**
 * Decides how many batches to claim beyond the free workers: as many as they get through in a moment. Fast handlers thus
 * get large claims, and a node with slow ones takes only what it can start, which leaves the rest to other nodes.
 */
final class ClaimSizer {

    private static final long MOMENT_NANOS = Duration.ofMillis(100).toNanos();
    private static final long UNKNOWN = Long.MAX_VALUE;

    private final int concurrency;
    private final int most;
    private final LongAdder nanos = new LongAdder();
    private final LongAdder runs = new LongAdder();
    private long meanNanos = UNKNOWN;

    ClaimSizer(int concurrency, int most) {
        this.concurrency = concurrency;
        this.most = most;
    }

    void record(long runNanos) {
        nanos.add(runNanos);
        runs.increment();
    }

    /** Drops the estimate, which rows that waited too long have proved wrong. */
    synchronized void forget() {
        nanos.reset();
        runs.reset();
        meanNanos = UNKNOWN;
    }

    /** At most two full claims, so that one can be under way while the other is worked off. */
    synchronized int ahead() {
        long count = runs.sumThenReset();
        if (count > 0) {
            long recent = Math.max(1, nanos.sumThenReset() / count);
            meanNanos = meanNanos == UNKNOWN ? recent : (meanNanos + recent) / 2;
        }
        return (int) Math.min(most, concurrency * (MOMENT_NANOS / meanNanos));
    }
}
