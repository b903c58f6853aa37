package dev.rowcall.engine;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps one queue's workers supplied on this node. Claiming, running and settling go on side by side. */
final class QueueRunner {

    /** How long a claimed row may wait for a worker before it is given back for other nodes to take. */
    private static final Duration LONGEST_HOLD = Duration.ofMillis(250);

    private static final Duration WHILE_NOT_RENEWING = Duration.ofMillis(100);

    private final QueueDefinition queue;
    private final LeaseRenewalTask leases;
    private final EngineObserver observer;
    private final Cursors cursors;
    private final PolledRows polled;
    private final ClaimSizer sizer;
    private final ClaimPause pause = new ClaimPause();
    private final Task claimer;
    private final SettleTask settle;
    private final AttemptRunner runner;
    private final Workers workers;

    /** The claimer is woken when no more than this many batches are unfinished; negative while it needs no room. */
    private volatile int wakeAt = -1;

    private volatile boolean draining;

    /** How many rows make a call of the handler, as the latest claims turned out. */
    private int rowsPerCall;

    QueueRunner(
            QueueDefinition queue,
            LeaseRenewalTask leases,
            Executor executor,
            Consumer<Hint> announcer,
            EngineObserver observer) {
        this.queue = queue;
        this.leases = leases;
        this.rowsPerCall = queue.settings().batch();
        this.observer = observer;
        this.cursors = new Cursors(queue.store().laneOrder());
        this.polled = new PolledRows(queue.name(), observer);
        this.sizer = new ClaimSizer(queue.settings());
        this.claimer = new Task("claim-" + queue.name(), this::claimOnce);
        this.settle = new SettleTask(queue, announcer, observer, this::settled);
        this.runner = new AttemptRunner(queue, settle, cursors, observer);
        this.workers = new Workers(queue.settings().concurrency(), executor, this::run, this::finished);
    }

    QueueDefinition definition() {
        return queue;
    }

    void start(Scheduler scheduler) {
        scheduler.add(settle.task());
        scheduler.add(claimer);
    }

    void polled(Cursor first) {
        polled.found(first);
    }

    void rewind(Cursor cursor) {
        cursors.rewind(cursor);
        claimer.wake();
    }

    /** Ends attempts that are overdue, and gives back rows that no worker got to. */
    void supervise() {
        if (workers.unfinished() > 0) {
            workers.running().forEach(runner::supervise);
            giveBack(LONGEST_HOLD);
        }
    }

    int running() {
        return workers.running().size();
    }

    Stream<Attempt> attempts() {
        return workers.running().stream().flatMap(List::stream);
    }

    boolean isIdle() {
        return workers.unfinished() == 0;
    }

    Optional<Problem> whyHung() {
        long hung = workers.running().stream()
                .map(batch -> batch.get(0))
                .filter(attempt -> attempt.isStopRequested()
                        && attempt.nanosSinceStart()
                                > queue.settings().timeout().plusSeconds(1).toNanos())
                .count();
        return hung < queue.settings().concurrency()
                ? Optional.empty()
                : Optional.of(new Problem(
                        "workers-" + queue.name(),
                        "every worker of " + queue.name() + " is past its timeout and ignores the interrupt"));
    }

    /** Starts no more rows, and gives back those that wait. */
    void beginDrain() {
        draining = true;
        giveBack(Duration.ZERO);
    }

    void stopClaimer(Duration patience) {
        claimer.stop(patience);
        giveBack(Duration.ZERO);
    }

    void interruptRunning() {
        attempts().forEach(attempt -> attempt.stop(Attempt.Stop.SHUTDOWN));
    }

    /** Releases the rows whose handlers have still not returned, and commits every outcome. */
    void stop(Duration patience) {
        attempts().forEach(attempt -> settle.add(attempt, Outcome.RELEASED));
        settle.stop(patience);
    }

    private Duration claimOnce() {
        Duration rest = leases.canRenew() ? pause.leftBeforeClaim() : WHILE_NOT_RENEWING;
        if (!rest.isZero()) {
            return rest;
        }
        int limit = room();
        if (limit == 0) {
            return Task.UNTIL_WOKEN;
        }
        List<Cursor> asked = cursors.take();
        List<Cursor> remaining = asked;
        if (asked.isEmpty()) {
            return cursors.shortestRest().orElse(Task.UNTIL_WOKEN);
        }
        try {
            long leaseId = leases.nextLeaseId();
            long requestedAt = System.nanoTime();
            Claim claim = queue.store().claim(new ClaimRequest(queue.name(), leaseId, limit, asked));
            remaining = claim.remaining();
            if (!claim.rows().isEmpty()) {
                dispatch(claim, leases.granted(leaseId, claim.rows().size(), requestedAt));
            }
            pause.afterClaim(claim.pause());
            polled.afterClaim(asked, claim);
            return Duration.ZERO;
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
        int ahead = sizer.ahead();
        int target = settings.concurrency() + ahead;
        int worthClaiming = Math.max(1, ahead / 2);
        // Set before the count is read, so that a worker finishing in between sees it.
        wakeAt = target - worthClaiming;
        int room = target - workers.unfinished();
        if (room < worthClaiming) {
            return 0;
        }
        wakeAt = -1;
        return Math.min(room * rowsPerCall, settings.batchSize());
    }

    private void dispatch(Claim claim, Lease lease) {
        long now = System.nanoTime();
        List<Attempt> attempts = claim.rows().stream()
                .map(row -> new Attempt(queue, lease, row, claim.at(), now))
                .toList();
        int most = queue.settings().batch();
        List<List<Attempt>> batches = Batches.of(attempts, most);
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
        observer.claimed(queue.name(), claim.rows().size());
    }

    private void settled() {
        pause.end();
        claimer.wake();
    }

    private void run(List<Attempt> batch) {
        if (draining) {
            runner.release(batch);
            return;
        }
        long start = System.nanoTime();
        if (!runner.run(batch)) {
            return;
        }
        sizer.record(System.nanoTime() - start);
    }

    private void finished(int unfinished) {
        if (unfinished <= wakeAt) {
            claimer.wake();
        }
    }

    private void giveBack(Duration after) {
        if (workers.takeBackAfter(after, runner::release)) {
            sizer.forget();
        }
    }
}
