package dev.rowcall.task;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks in real time. A task has a thread only during its rounds and never waits for one, so an idle queue costs no
 * thread, and a blocked one holds up no other. There are no threads while there are no tasks.
 */
public final class ThreadScheduler extends Scheduler {

    private static final long LONGEST_SLEEP = Duration.ofSeconds(1).toNanos();
    private static final long IDLE_THREAD_SECONDS = 20;

    private final @Nullable ClassLoader applicationLoader =
            Thread.currentThread().getContextClassLoader();
    private final AtomicInteger threadNumber = new AtomicInteger();
    private volatile @Nullable ExecutorService threads;
    private volatile @Nullable Thread timer;
    private volatile long timerWakesAt;

    public ThreadScheduler() {
        super(Ticker.system());
    }

    @Override
    void open() {
        ExecutorService pool = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                IDLE_THREAD_SECONDS,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                work -> newThread("task-" + threadNumber.incrementAndGet(), work));
        threads = pool;
        Thread started = newThread("timer", () -> keepTime(pool));
        timer = started;
        started.start();
    }

    /** A task that is due goes straight to a thread, since a way through the timer would add to each job's latency. */
    @Override
    void plan(Task task) {
        ExecutorService pool = threads;
        if (pool != null && task.offerTo(pool) < timerWakesAt) {
            LockSupport.unpark(timer);
        }
    }

    @Override
    void close() {
        ExecutorService pool = threads;
        threads = null;
        if (pool != null) {
            pool.shutdown();
            LockSupport.unpark(timer);
        }
    }

    /** Runs the work on a task's thread. It is refused while there are no tasks. */
    void execute(Runnable work) {
        ExecutorService pool = threads;
        if (pool == null) {
            throw new RejectedExecutionException("The scheduler has no tasks");
        }
        pool.execute(work);
    }

    private void keepTime(ExecutorService pool) {
        while (!pool.isShutdown()) {
            // So that a task which is planned during this look causes another.
            timerWakesAt = Task.NEVER;
            long next = Math.min(ticker().nanos() + LONGEST_SLEEP, offerAllTo(pool));
            timerWakesAt = next;
            Thread.interrupted(); // A flag left set would turn the sleep into a busy loop.
            LockSupport.parkNanos(this, next - ticker().nanos());
        }
    }

    /** Any thread may cause one, and must not pass on its tenant or its class loader. */
    private Thread newThread(String name, Runnable work) {
        Thread thread = new Thread(null, work, "rowcall-" + name, 0, false);
        thread.setContextClassLoader(applicationLoader);
        thread.setDaemon(true);
        return thread;
    }
}
