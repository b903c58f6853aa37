package dev.rowcall.release;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;

/**
 * An application that uses only what a release's manual shows, so it runs on that release and on every later one. It brings work into every
 * state. Its handlers misbehave on purpose while it does, and behave in any later run.
 */
abstract class Program {

    static final String FILLED = "The database is filled";
    static final JobOptions PLAIN = JobOptions.defaults();
    static final Duration HOUR = Duration.ofHours(1);

    /** What its handlers have done. */
    final Queue<String> done = new ConcurrentLinkedQueue<>();

    @Autowired
    JobQueue jobs;

    @Value("${program.filling:false}")
    boolean filling;

    /** Runs while the node works, and returns when nothing moves any more. The node is then killed. */
    abstract void fill();

    /** Runs after that, on a node that does nothing in the background, and so leaves work that no task has seen yet. */
    abstract void leaveLooseEnds();

    /** What it has stored beside jobs and newsletters, for the {@link View}. */
    Stream<?> settings() {
        return Stream.of();
    }

    final void hangWhileFilling(String what) throws InterruptedException {
        if (filling) {
            done.add(what);
            new CountDownLatch(1).await();
        }
    }

    /** Without a stack trace, which would be most of the stored data. */
    final void failWhileFilling(RuntimeException error) {
        if (filling) {
            error.setStackTrace(new StackTraceElement[0]);
            throw error;
        }
    }

    final void await(long id, Predicate<JobInfo> condition) {
        await(() -> jobs.find(id).filter(condition).isPresent());
    }

    final long await(long id, JobStatus status) {
        await(id, job -> job.status() == status);
        return id;
    }

    /** A release has no test library on its class path. Whoever started the process bounds the wait. */
    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(10_000_000);
        }
    }
}
