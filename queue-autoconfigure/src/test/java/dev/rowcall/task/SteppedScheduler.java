package dev.rowcall.task;

import dev.rowcall.harness.Gate;
import dev.rowcall.testsupport.Eventually;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs tasks on the test's thread, in a time that moves only when the test moves it. Workers have threads, so that a {@link Gate} can hold
 * them, but each starts only when all else stands still. So the same test always does the same.
 */
public final class SteppedScheduler extends Scheduler {

    private static final class SteppedTime implements Ticker {

        final AtomicLong nanos = new AtomicLong();
        SteppedScheduler scheduler;

        @Override
        public long nanos() {
            return nanos.get();
        }

        @Override
        public void sleep(Duration length) {
            if (scheduler.workers.contains(Thread.currentThread())) {
                scheduler.freeze(length);
            } else {
                scheduler.advance(length);
            }
        }
    }

    private final SteppedTime time;
    private final Queue<Thread> unstarted = new ConcurrentLinkedQueue<>();
    private final Set<Thread> workers = ConcurrentHashMap.newKeySet();
    private volatile Runnable onMove = () -> {};

    public SteppedScheduler() {
        super(new SteppedTime());
        time = (SteppedTime) ticker();
        time.scheduler = this;
    }

    public Duration elapsed() {
        return Duration.ofNanos(time.nanos());
    }

    /** For another clock that is to keep step. */
    public void onMove(Runnable listener) {
        onMove = listener;
    }

    /** Runs all that is due, until each worker has ended or stands at a gate. Returns when the next round is due. */
    public long runDue() {
        long deadline = System.nanoTime() + Eventually.PATIENCE.toNanos();
        while (System.nanoTime() - deadline < 0) {
            // Twice, since a worker may wake one that has been looked at, and then end.
            if (!allAreAtRest() || !allAreAtRest()) {
                LockSupport.parkNanos(50_000);
                continue;
            }

            AtomicBoolean ran = new AtomicBoolean();
            long next = offerAllTo(rounds -> {
                ran.set(true);
                rounds.run();
            });
            if (!ran.get() && !startWorker()) {
                return next;
            }
        }
        throw new IllegalStateException("The work never comes to rest, though no time passes");
    }

    /** Moves the time on, and stops at each round that falls due on the way. */
    public void advance(Duration length) {
        long end = time.nanos() + length.toNanos();
        for (long next = runDue(); next <= end; next = runDue()) {
            moveTo(next);
        }
        moveTo(end);
    }

    /** Moves the time on with no round run, as a frozen process finds it. */
    public void freeze(Duration length) {
        moveTo(time.nanos() + length.toNanos());
    }

    @Override
    public ExecutorService newWorkerThreads(ThreadFactory threads) {
        return new ThreadPoolExecutor(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>()) {
            @Override
            public void execute(Runnable work) {
                unstarted.add(threads.newThread(work));
            }
        };
    }

    @Override
    void open() {}

    @Override
    void plan(Task task) {}

    @Override
    void close() {}

    private void moveTo(long nanos) {
        time.nanos.accumulateAndGet(nanos, Math::max);
        onMove.run();
    }

    private boolean startWorker() {
        workers.removeIf(worker -> !worker.isAlive());
        Thread worker = unstarted.poll();
        if (worker != null) {
            workers.add(worker);
            worker.start();
        }
        return worker != null;
    }

    private boolean allAreAtRest() {
        return workers.stream().allMatch(SteppedScheduler::isAtRest);
    }

    private static boolean isAtRest(Thread worker) {
        return !worker.isAlive() || Gate.holds(worker) || awaitsACommit(worker);
    }

    private static boolean awaitsACommit(Thread worker) {
        return LockSupport.getBlocker(worker) instanceof ForkJoinPool.ManagedBlocker commit && !commit.isReleasable();
    }
}
