package dev.rowcall.engine;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.task.Ticker;
import java.time.Duration;

/** Takes claimed rows through their handler to their committed outcomes, all on the calling thread. */
public final class ManualRun {
    /** A test's transaction may hold the database's clock still, and a wait's deadline must not run ahead of that clock. */
    private static final Ticker AT_THE_CLAIM = new Ticker() {
        @Override
        public long nanos() {
            return 0;
        }

        @Override
        public void sleep(Duration time) {}
    };

    private ManualRun() {}

    public static void run(QueueDefinition queue, long leaseId, Claim claim, EngineObserver observer) {
        Ticker ticker = Ticker.system();
        NodeServices node = new NodeServices(ticker, hint -> {}, observer);
        Lease lease = new Lease(leaseId, claim.rows().size(), Long.MAX_VALUE, ticker);
        SettleTask settle = new SettleTask(queue, node, () -> {}, () -> false);
        AttemptRunner runner =
                new AttemptRunner(queue, settle, new Cursors(queue.store().laneOrder(), ticker), node);
        Batches.of(
                        claim.rows().stream()
                                .map(row -> new Attempt(queue, lease, row, claim.at(), AT_THE_CLAIM))
                                .toList(),
                        queue.settings().batch())
                .forEach(runner::run);
        settle.runOnce();
    }
}
