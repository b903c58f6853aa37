package dev.rowcall.engine;

import dev.rowcall.task.Ticker;
import java.util.concurrent.atomic.AtomicInteger;

/** This node's view of one claim's lease. */
final class Lease {

    private final long id;
    private final AtomicInteger unsettled;
    private final Ticker ticker;
    private volatile long liveUntil;
    private volatile boolean lost;

    Lease(long id, int rows, long liveUntil, Ticker ticker) {
        this.ticker = ticker;
        this.id = id;
        this.unsettled = new AtomicInteger(rows);
        this.liveUntil = liveUntil;
    }

    long id() {
        return id;
    }

    /**
     * Whether the lease is certain to be live. Its term is counted from before the statement that granted it was sent,
     * so it ends here before it ends in the database.
     */
    boolean isLive() {
        return !lost && liveUntil - ticker.nanos() > 0;
    }

    /** Whether recovery has taken the lease, or this node has given it up. One that merely expired can still be renewed. */
    boolean isLost() {
        return lost;
    }

    boolean holdsRows() {
        return unsettled.get() > 0;
    }

    /** Whether no more rows than these are unsettled. If so many outcomes wait, no other of this claim can join them. */
    boolean isDownTo(int rows) {
        return unsettled.get() <= rows;
    }

    void renewedUntil(long nanoTime) {
        liveUntil = nanoTime;
    }

    void lose() {
        lost = true;
    }

    void settled(int rows) {
        unsettled.addAndGet(-rows);
    }
}
