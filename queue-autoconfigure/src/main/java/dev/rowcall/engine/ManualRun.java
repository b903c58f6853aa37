package dev.rowcall.engine;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.List;

/** Claims one queue's rows, and takes them through their handler to their committed outcomes, all on the calling thread. */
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

    private final QueueDefinition queue;
    private final Cursors cursors;

    public ManualRun(QueueDefinition queue) {
        this.queue = queue;
        this.cursors = new Cursors(queue.store().laneOrder(), Ticker.system());
    }

    /** Claims one batch from the partition whose turn it is. */
    public Claim claim(List<Hint> due, long leaseId) {
        due.forEach(hint -> cursors.rewind(hint.cursor()));
        int batch = queue.settings().batch();
        for (List<Cursor> asked = cursors.take(1); !asked.isEmpty(); asked = cursors.take(1)) {
            Claim claim = queue.store().claim(new ClaimRequest(queue.name(), leaseId, batch, asked, batch));
            cursors.afterClaim(asked, claim);
            if (!claim.rows().isEmpty()) {
                return claim;
            }
        }
        return Claim.nothing(List.of());
    }

    public void run(long leaseId, Claim claim, EngineObserver observer) {
        Ticker ticker = Ticker.system();
        NodeServices node = new NodeServices(ticker, hint -> {}, observer);
        Lease lease = new Lease(leaseId, claim.rows().size(), Long.MAX_VALUE, ticker);
        // A rest would last beyond this run.
        Cursors passing = new Cursors(queue.store().laneOrder(), ticker);
        SettleTask settle = new SettleTask(queue, node, passing, () -> {});
        AttemptRunner runner = new AttemptRunner(queue, settle, passing, node);
        Batches.of(
                        claim.rows().stream()
                                .map(row -> new Attempt(queue, lease, row, claim.at(), AT_THE_CLAIM))
                                .toList(),
                        queue)
                .forEach(runner::run);
        settle.runOnce();
    }
}
