package dev.rowcall.engine;

import dev.rowcall.engine.pool.Share;
import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import java.time.Duration;
import java.util.List;

/** Claims one queue's due rows whenever its workers have room for them. */
final class ClaimTask {

    private static final Duration WHILE_NOT_RENEWING = Duration.ofMillis(100);

    /** Finding a partition's next jobs costs as much as claiming one. So a claim that is larger, as of quick jobs, takes several of each. */
    private static final int MOST_PARTITIONS = 250;

    private final QueueDefinition queue;
    private final LeaseRenewalTask leases;
    private final NodeServices node;
    private final Cursors cursors;
    private final Share<List<Attempt>> workers;
    private final SettleTask settle;
    private final PolledRows polled;
    private final ClaimPause pause;
    private final Task task;

    private volatile boolean draining;

    /** How many rows make a call of the handler, as the latest claims turned out. */
    private int rowsPerCall;

    ClaimTask(
            QueueDefinition queue,
            LeaseRenewalTask leases,
            NodeServices node,
            Cursors cursors,
            Share<List<Attempt>> workers,
            SettleTask settle) {
        this.queue = queue;
        this.leases = leases;
        this.node = node;
        this.cursors = cursors;
        this.workers = workers;
        this.settle = settle;
        this.polled = new PolledRows(queue.name(), node.observer());
        this.pause = new ClaimPause(node.ticker());
        this.task = new Task("claim-" + queue.name(), this::runOnce).ofKind(TaskKind.JOBS);
        this.rowsPerCall = queue.settings().batch();
    }

    Task task() {
        return task;
    }

    void polled(Cursor first) {
        polled.found(first);
    }

    /** There may be due rows from here on. */
    void rewind(Cursor cursor) {
        cursors.rewind(cursor);
        task.wake();
    }

    void outcomesCommitted() {
        pause.end();
        task.wake();
    }

    /** Claims nothing more. */
    void drain() {
        draining = true;
    }

    boolean isDraining() {
        return draining;
    }

    Duration runOnce() {
        try {
            return claimIfItsTurn();
        } finally {
            workers.endTurn();
        }
    }

    private Duration claimIfItsTurn() {
        Duration rest = leases.canRenew() ? pause.leftBeforeClaim() : WHILE_NOT_RENEWING;
        if (!rest.isZero()) {
            return rest;
        }
        int limit = room();
        if (limit == 0) {
            return Task.UNTIL_WOKEN;
        }
        List<Cursor> asked = cursors.take(Math.min(MOST_PARTITIONS, Math.max(1, limit / rowsPerCall)));
        if (asked.isEmpty()) {
            return cursors.shortestRest().orElse(Task.UNTIL_WOKEN);
        }
        claim(asked, limit);
        return Duration.ZERO;
    }

    private void claim(List<Cursor> asked, int room) {
        List<Cursor> remaining = asked;
        try {
            int limit = queue.pace().take(room);
            if (limit == 0) {
                workers.holdAllTurns(queue.pace().untilNext());
                return;
            }
            long leaseId = leases.nextLeaseId();
            long requestedAt = node.ticker().nanos();
            Claim claim = queue.breaker()
                    .claim(
                            new ClaimRequest(
                                    queue.name(),
                                    leaseId,
                                    limit,
                                    asked,
                                    queue.settings().batch()),
                            queue.store()::claim);
            remaining = claim.remaining();
            queue.pace().giveBack(limit - claim.rows().size());
            cursors.afterClaim(asked, claim);
            if (!claim.rows().isEmpty()) {
                dispatch(claim, leases.granted(leaseId, claim.rows().size(), requestedAt));
            }
            pause.afterClaim(claim.pause());
            polled.afterClaim(asked, claim);
        } finally {
            remaining.forEach(cursors::rewind);
        }
    }

    /** How many rows to claim now; none until there is room for a claim worth its transaction. */
    private int room() {
        QueueSettings settings = queue.settings();
        // Outcomes that are not committed are repeated after a crash, so claims must not outrun their commits.
        if (draining || settle.pending() > settings.batchSize() + settings.concurrency() * settings.batch()) {
            return 0;
        }
        return Math.min(workers.awaitTurn() * rowsPerCall, settings.batchSize());
    }

    private void dispatch(Claim claim, Lease lease) {
        List<Attempt> attempts = claim.rows().stream()
                .map(row -> new Attempt(queue, lease, row, claim.at(), node.ticker()))
                .toList();
        int most = queue.settings().batch();
        List<List<Attempt>> batches = Batches.of(attempts, queue);
        // Rows that do not go together would otherwise be claimed by the batch, and most of them given back.
        boolean scattered = (batches.size() - 1) * most >= attempts.size();
        rowsPerCall = scattered ? attempts.size() / batches.size() : Math.min(most, 2 * rowsPerCall);
        try {
            leases.keep(lease);
            workers.add(batches);
        } catch (Error noMemory) {
            // Nobody has the rows, so their lease must run out.
            lease.lose();
            throw noMemory;
        }
        workers.start(batches.size());
        node.observer().claimed(queue.name(), claim.rows().size());
    }
}
