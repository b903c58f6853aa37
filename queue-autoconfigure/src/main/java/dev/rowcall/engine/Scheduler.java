package dev.rowcall.engine;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs all of a node's background tasks, and knows which of them are failing or late. A task has a thread only during its
 * rounds, and never waits for one, so none can hold up another. There are no threads while there are no tasks.
 */
public final class Scheduler {
    private static final long ORIGIN = System.nanoTime();
    private static final long LONGEST_SLEEP = Duration.ofSeconds(1).toNanos();
    private static final long IDLE_THREAD_SECONDS = 20;

    private final @Nullable ClassLoader applicationLoader =
            Thread.currentThread().getContextClassLoader();
    private final AtomicInteger threadNumber = new AtomicInteger();

    /** An array, since the timer must get through it without allocating. */
    private volatile Task[] tasks = {};

    private volatile @Nullable ExecutorService threads;
    private volatile @Nullable Thread timer;
    private volatile long timerWakesAt;

    /** Nanoseconds from a fixed moment, never negative. */
    static long now() {
        return System.nanoTime() - ORIGIN;
    }

    /** Runs the task's first round at once. */
    public void start(Task task) {
        add(task);
        task.wake();
    }

    /** Runs the task's first round when it is woken. */
    public synchronized void add(Task task) {
        if (tasks.length == 0) {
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
        tasks = Stream.concat(Stream.of(tasks), Stream.of(task)).toArray(Task[]::new);
        task.startOn(this);
        plan(task);
    }

    /** Worked out on the caller's thread, so that it holds whatever has become of the scheduler's own. */
    public List<Problem> problems() {
        return Stream.of(tasks).flatMap(task -> task.problem().stream()).toList();
    }

    synchronized void remove(Task task) {
        tasks = Stream.of(tasks).filter(other -> !other.equals(task)).toArray(Task[]::new);
        ExecutorService pool = threads;
        if (tasks.length == 0 && pool != null) {
            threads = null;
            pool.shutdown();
            LockSupport.unpark(timer);
        }
    }

    /** A task that is due goes straight to a thread, since a way through the timer would add to each job's latency. */
    void plan(Task task) {
        ExecutorService pool = threads;
        if (pool != null && task.offerTo(pool) < timerWakesAt) {
            LockSupport.unpark(timer);
        }
    }

    private void keepTime(ExecutorService pool) {
        while (!pool.isShutdown()) {
            // So that a task which is planned during this look causes another.
            timerWakesAt = Task.NEVER;
            long next = now() + LONGEST_SLEEP;
            for (Task task : tasks) {
                next = Math.min(next, task.offerTo(pool));
            }
            timerWakesAt = next;
            Thread.interrupted(); // A flag left set would turn the sleep into a busy loop.
            LockSupport.parkNanos(this, next - now());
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
