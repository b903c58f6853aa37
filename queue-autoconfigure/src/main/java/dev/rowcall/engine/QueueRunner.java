package dev.rowcall.engine;

import dev.rowcall.engine.pool.Share;
import dev.rowcall.engine.pool.Workers;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.task.Problem;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One queue of one database on this node: a {@link ClaimTask} feeds its share of the {@link Workers}, whose outcomes a {@link SettleTask} commits. */
final class QueueRunner {

    /** How long a claimed row may wait for a worker before it is given back for other nodes to take. */
    private static final Duration LONGEST_HOLD = Duration.ofMillis(250);

    /** How long a handler may ignore its timeout while the queue has other workers. */
    private static final Duration HUNG = Duration.ofMinutes(1);

    private final QueueDefinition queue;
    private final Ticker ticker;

    private final SettleTask settle;
    private final AttemptRunner runner;
    private final Share<List<Attempt>> workers;
    private final ClaimTask claims;

    QueueRunner(QueueDefinition queue, LeaseRenewalTask leases, Workers<List<Attempt>> pool, NodeServices node) {
        Cursors cursors = new Cursors(queue.store().laneOrder(), node.ticker());
        this.queue = queue;
        this.ticker = node.ticker();

        this.settle = new SettleTask(queue, node, cursors, () -> claims().outcomesCommitted());
        this.runner = new AttemptRunner(queue, settle, cursors, node);
        this.workers = pool.join(
                queue.database().server(), this::run, () -> claims().task().wake());
        this.claims = new ClaimTask(queue, leases, node, cursors, workers, settle);
    }

    ClaimTask claims() {
        return claims;
    }

    void start(Scheduler scheduler) {
        scheduler.add(settle.task());
        scheduler.add(claims.task());
    }

    /** Ends attempts that are overdue, and gives back rows that no worker got to. */
    void supervise() {
        if (workers.unfinished() > 0) {
            workers.running().forEach(runner::supervise);
            giveBack(LONGEST_HOLD);
        }
    }

    Stream<Attempt> attempts() {
        return workers.running().stream().flatMap(List::stream);
    }

    boolean isIdle() {
        return workers.unfinished() == 0;
    }

    Stream<Problem> problems() {
        return Stream.concat(whyHung().stream(), settle.whyStuck().stream());
    }

    /** Such a job keeps its claim, its keys and its slots, so someone has to hear of it. */
    private Optional<Problem> whyHung() {
        List<Attempt> hung = overdueBy(Duration.ofSeconds(1));
        return (hung.size() >= workers.mostAtOnce() ? hung : overdueBy(HUNG))
                .stream()
                        .findFirst()
                        .map(
                                attempt -> new Problem(
                                        "workers-" + queue.name(),
                                        attempt
                                                + " is past its timeout and ignores the interrupt. It stays claimed until its handler returns or this node stops"));
    }

    /** Starts no more rows, and gives back those that wait. */
    void beginDrain() {
        claims.drain();
        giveBack(Duration.ZERO);
    }

    void stopClaiming(Duration patience) {
        claims.task().stop(patience);
        workers.leave();
        giveBack(Duration.ZERO);
    }

    void interruptRunning() {
        attempts().forEach(attempt -> attempt.stop(Attempt.Stop.SHUTDOWN));
    }

    /** Releases the rows whose handlers have still not returned, and commits every outcome. */
    void stop(Duration patience) {
        attempts().forEach(attempt -> settle.add(attempt, Outcome.INTERRUPTED));
        settle.stop(patience);
    }

    private List<Attempt> overdueBy(Duration time) {
        return workers.running().stream()
                .map(batch -> batch.get(0))
                .filter(attempt -> attempt.isStopRequested()
                        && attempt.nanosSinceStart()
                                > queue.settings().timeout().plus(time).toNanos())
                .toList();
    }

    private void run(List<Attempt> batch) {
        if (claims.isDraining()) {
            runner.release(batch);
            return;
        }
        long start = ticker.nanos();
        if (runner.run(batch)) {
            workers.record(ticker.nanos() - start);
        }
    }

    private void giveBack(Duration after) {
        workers.takeBackIf(oldest -> oldest.get(0).nanosSinceClaim() >= after.toNanos(), runner::release);
    }
}
