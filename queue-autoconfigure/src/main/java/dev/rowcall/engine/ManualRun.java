package dev.rowcall.engine;

import java.time.Instant;
import java.util.List;

/** Takes claimed rows through their handler to their committed outcomes, all on the calling thread. */
public final class ManualRun {
    private ManualRun() {}

    /** The rows must never have been recovered, and the queue must not settle each one: both wait for another thread. */
    public static void run(
            QueueDefinition queue, long leaseId, Instant claimedAt, List<ClaimedRow> rows, EngineObserver observer) {
        long now = System.nanoTime();
        Lease lease = new Lease(leaseId, rows.size(), now + Task.UNTIL_WOKEN.toNanos());
        SettleTask settle = new SettleTask(queue, hint -> {}, observer, () -> {});
        AttemptRunner runner =
                new AttemptRunner(queue, settle, new Cursors(queue.store().laneOrder()), observer);
        Batches.of(
                        rows.stream()
                                .map(row -> new Attempt(queue, lease, row, claimedAt, now))
                                .toList(),
                        queue.settings().batch())
                .forEach(runner::run);
        settle.runOnce();
    }
}
