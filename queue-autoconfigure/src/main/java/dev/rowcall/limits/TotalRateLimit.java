package dev.rowcall.limits;

import dev.rowcall.engine.port.Pace;
import dev.rowcall.settings.Rate;
import dev.rowcall.store.Database;
import dev.rowcall.store.queue.Admission;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A {@link RateLimit} for a queue in all databases together, whose row is in the main one. Starts that one database's claim
 * leaves unused go to the next for a moment.
 */
final class TotalRateLimit implements Pace {

    private static final Duration WHILE_ANOTHER_ASKS = Duration.ofMillis(10);

    private final Database main;
    private final String row;
    private final RateLimit limit;
    private final Lock asking = new ReentrantLock();
    private final AtomicInteger spare = new AtomicInteger();
    private volatile long spareUntil = System.nanoTime();
    private volatile long notBefore = System.nanoTime();

    TotalRateLimit(Database main, String queue, Rate rate) {
        this.main = main;
        // No queue's name begins so.
        this.row = "*" + queue;
        this.limit = new RateLimit(rate);
    }

    /** Only one claim waits for the main database, which may be down. */
    @Override
    public int take(int wanted) {
        int left = spareUntil - System.nanoTime() > 0 ? spare.getAndUpdate(had -> Math.max(0, had - wanted)) : 0;
        if (left > 0 || notBefore - System.nanoTime() > 0 || !asking.tryLock()) {
            return Math.min(left, wanted);
        }
        try {
            int taken = main.inEngineTransaction(tx -> {
                Admission.Allowance allowed = limit.admit(tx, row, wanted);
                notBefore = System.nanoTime()
                        + allowed.afterClaim().apply(allowed.rows()).toNanos();
                return allowed.rows();
            });
            spare.set(0);
            spareUntil = System.nanoTime() + AllowedStarts.BURST.toNanos();
            return taken;
        } finally {
            asking.unlock();
        }
    }

    @Override
    public void giveBack(int unused) {
        spare.addAndGet(unused);
        // Or a slow rate would lose its one start to each claim that finds the end of a lane.
        spareUntil = Math.max(spareUntil, notBefore);
    }

    @Override
    public Duration untilNext() {
        return Collections.max(List.of(Duration.ofNanos(notBefore - System.nanoTime()), WHILE_ANOTHER_ASKS));
    }
}
