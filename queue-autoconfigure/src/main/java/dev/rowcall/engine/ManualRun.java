package dev.rowcall.engine;

import dev.rowcall.engine.port.Breaker;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Pace;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.task.Ticker;
import java.util.List;

/** Claims one queue's rows, and takes them through their handler to their committed outcomes, all on the calling thread. */
public final class ManualRun {

    private QueueDefinition queue;
    private final Cursors cursors;
    private volatile Runnable supervision = () -> {};

    public ManualRun(QueueDefinition queue) {
        this.queue = queue;
        this.cursors = new Cursors(queue.store().laneOrder(), Ticker.system());
    }

    /** Claims one batch from the partition whose turn it is, past any circuit. The store takes its outcomes too. */
    public Claim claim(QueueStore store, List<Hint> due, long leaseId) {
        queue = new QueueDefinition(
                queue.name(),
                queue.settings(),
                store,
                false,
                queue.handler(),
                Breaker.NONE,
                queue.database(),
                Pace.NONE);
        // A partition waits by the database's clock, which a test moves.
        due.forEach(hint -> cursors.free(hint.lane().partitionOrEmpty()));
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
        List<Attempt> attempts = claim.rows().stream()
                .map(row -> new Attempt(queue, lease, row, claim.at(), ticker))
                .toList();
        attempts.forEach(Attempt::holdTheTime);
        supervision = () -> runner.supervise(attempts);
        Batches.of(attempts, queue).forEach(runner::run);
        settle.runOnce();
    }

    /** For another thread to call meanwhile. It interrupts a handler or a step that is past its timeout. */
    public void supervise() {
        supervision.run();
    }
}
