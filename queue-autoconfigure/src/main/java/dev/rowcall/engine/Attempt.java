package dev.rowcall.engine;

import dev.rowcall.JobContext;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One claimed row on its way through a worker. */
public final class Attempt implements JobContext {

    /** Why an attempt was ended from outside. */
    enum Stop {
        TIMEOUT,
        LEASE_LOST,
        SHUTDOWN
    }

    private final QueueDefinition queue;
    private final Lease lease;
    private final Row row;
    private final Instant claimedAt;
    private final long claimedNanos;
    private final AtomicBoolean settled = new AtomicBoolean();
    private @Nullable Thread thread;
    private volatile long startedNanos;
    private volatile @Nullable Stop stop;

    Attempt(QueueDefinition queue, Lease lease, Row row, Instant claimedAt, long claimedNanos) {
        this.queue = queue;
        this.lease = lease;
        this.row = row;
        this.claimedAt = claimedAt;
        this.claimedNanos = claimedNanos;
    }

    @Override
    public long id() {
        return row.id();
    }

    @Override
    public String queue() {
        return queue.name();
    }

    @Override
    public int attempt() {
        return row.attempt();
    }

    @Override
    public int maxAttempts() {
        return queue.settings().maxAttempts();
    }

    @Override
    public Map<String, String> headers() {
        return row.content().headers();
    }

    @Override
    public boolean isStopRequested() {
        return stop != null;
    }

    public Object payload(Type type) {
        return row.content().payload(type);
    }

    /** Completes the row in this thread's transaction. On false the attempt is over, and the caller must roll back. */
    public boolean completeInTransaction() {
        return stop == null && queue.store().completeInTransaction(lease.id(), row.id());
    }

    /** Tries a write that changes no row, to tell an outage from a connection that this attempt broke. */
    public boolean databaseTakesWrites() {
        try {
            queue.store().markStarted(lease.id(), -1);
            return true;
        } catch (RuntimeException outage) {
            return false;
        }
    }

    Lease lease() {
        return lease;
    }

    Row row() {
        return row;
    }

    long nanosSinceClaim() {
        return System.nanoTime() - claimedNanos;
    }

    /** From being due to the claim by the database's clock, and from there to the start by a stopwatch. */
    long waitNanos() {
        return TimeUnit.NANOSECONDS.convert(Duration.between(row.dueAt(), claimedAt)) + startedNanos - claimedNanos;
    }

    long nanosSinceStart() {
        return System.nanoTime() - startedNanos;
    }

    @Nullable
    Stop stopReason() {
        return stop;
    }

    /** Returns false if the attempt was stopped before it could begin. */
    synchronized boolean begin() {
        startedNanos = System.nanoTime();
        thread = stop == null ? Thread.currentThread() : null;
        return stop == null;
    }

    /** After this no interrupt is delivered, and none is left over for the worker's next row. */
    synchronized void end() {
        thread = null;
        Thread.interrupted();
    }

    /** Returns where the handler was, if this call is the one that stopped it. */
    synchronized Optional<List<StackTraceElement>> stopIfPast(Duration timeout) {
        if (thread == null || stop != null || nanosSinceStart() < timeout.toNanos()) {
            return Optional.empty();
        }
        List<StackTraceElement> frames = List.of(thread.getStackTrace());
        stop(Stop.TIMEOUT);
        return Optional.of(frames);
    }

    synchronized void stop(Stop reason) {
        if (stop == null) {
            stop = reason;
            if (thread != null) {
                thread.interrupt();
            }
        }
    }

    /** True for the first caller: the worker and whoever stopped it may both have an outcome. */
    boolean winSettlement() {
        return settled.compareAndSet(false, true);
    }
}
