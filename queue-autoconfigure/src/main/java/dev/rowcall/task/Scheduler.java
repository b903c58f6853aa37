package dev.rowcall.task;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/**
 * Runs all of a node's background {@link Task}s, and knows which of them are failing or
 * late. A subclass decides on which threads they run.
 */
public abstract class Scheduler {

    private final Ticker ticker;

    /** An array, since a timer must get through it without allocating. */
    private volatile Task[] tasks = {};

    protected Scheduler(Ticker ticker) {
        this.ticker = ticker;
    }

    public final Ticker ticker() {
        return ticker;
    }

    /** Runs the task's first round at once. */
    public final void start(Task task) {
        add(task);
        task.wake();
    }

    /** Runs the task's first round when it is woken. */
    public final synchronized void add(Task task) {
        if (tasks.length == 0) {
            open();
        }
        tasks = Stream.concat(Stream.of(tasks), Stream.of(task)).toArray(Task[]::new);
        adopt(task);
        task.startOn(this);
        plan(task);
    }

    /** Worked out on the caller's thread, so that it holds whatever has become of the scheduler's own. */
    public final List<Problem> problems() {
        return Stream.of(tasks).flatMap(task -> task.problem().stream()).toList();
    }

    final synchronized void remove(Task task) {
        tasks = Stream.of(tasks).filter(other -> !other.equals(task)).toArray(Task[]::new);
        if (tasks.length == 0) {
            close();
        }
    }

    /** Hands each task that is due to the executor. Returns when the next one is. */
    final long offerAllTo(Executor executor) {
        long next = Task.NEVER;
        for (Task task : tasks) {
            next = Math.min(next, task.offerTo(executor));
        }
        return next;
    }

    /** The threads of a started node's workers. */
    public ExecutorService newWorkerThreads(ThreadFactory threads) {
        return Executors.newCachedThreadPool(threads);
    }

    /** Comes before the task is started. */
    void adopt(Task task) {}

    /** Comes before the first task. */
    abstract void open();

    /** The task is due sooner than it was. */
    abstract void plan(Task task);

    /** Comes after the last task. */
    abstract void close();
}
