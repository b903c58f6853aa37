package dev.rowcall.engine;

import dev.rowcall.StepOptions;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Content;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One claimed row on its way through a worker. */
public final class Attempt {

    /** Why an attempt was ended from outside. */
    enum Stop {
        TIMEOUT,
        LEASE_LOST,
        SHUTDOWN
    }

    private static final int LARGE_RESULT = 8 * 1024;

    private final QueueDefinition queue;
    private final Lease lease;
    private final ClaimedRow row;
    private final Ticker ticker;
    private final Instant claimedAt;
    private final long claimedNanos;
    private final WorkflowProgress workflow;

    private @Nullable Thread thread;
    private boolean settled;
    private boolean timeIsHeld;
    private volatile long startedNanos;
    private volatile @Nullable Stop stop;
    private volatile boolean cancelled;
    private volatile boolean endsRest;
    private volatile boolean counted;
    private volatile boolean completing;
    private volatile @Nullable Map<String, String> logContext;
    private volatile Optional<Duration> spared = Optional.empty();
    private volatile @Nullable Throwable failure;
    private volatile @Nullable Throwable error;
    private volatile @Nullable Duration snooze;
    private volatile @Nullable String result;

    Attempt(QueueDefinition queue, Lease lease, ClaimedRow row, Instant claimedAt, Ticker ticker) {
        this.ticker = ticker;
        this.queue = queue;
        this.lease = lease;
        this.row = row;
        this.claimedAt = claimedAt;
        this.claimedNanos = ticker.nanos();
        this.workflow = new WorkflowProgress(row.content().stage(), ticker);
    }

    /** See {@link QueueStore#completeInTransaction}. On false the attempts are over. */
    public static boolean completeInTransaction(List<Attempt> batch, boolean mayCommit) {
        Attempt first = batch.get(0);
        List<LinkedJob> linked = batch.stream()
                .map(attempt -> attempt.content().linked())
                .filter(Objects::nonNull)
                .toList();
        batch.forEach(attempt -> attempt.completing = true);
        return batch.stream().noneMatch(Attempt::isStopRequested)
                && first.queue
                        .store()
                        .completeInTransaction(
                                new Settlement(
                                        first.queue(),
                                        first.lease.id(),
                                        first.done(),
                                        batch.stream().map(Attempt::id).toList(),
                                        linked),
                                mayCommit);
    }

    public long id() {
        return row.id();
    }

    public String queue() {
        return queue.name();
    }

    public String database() {
        return queue.database().name();
    }

    public boolean isOfMainDatabase() {
        return queue.database().main();
    }

    public int attempt() {
        return row.attempt();
    }

    public int maxAttempts() {
        return queue.settings().maxAttempts();
    }

    public Instant runAt() {
        return row.runAt();
    }

    public Optional<String> partition() {
        return Optional.ofNullable(row.lane().partition());
    }

    public Instant claimedAt() {
        return claimedAt;
    }

    public Content content() {
        return row.content();
    }

    public long leaseId() {
        return lease.id();
    }

    public WorkflowProgress workflow() {
        return workflow;
    }

    /** The database's time, as the claim's time and a stopwatch give it. It is behind by the claim's way back from the database. */
    public Instant time() {
        return claimedAt.plusNanos(timeIsHeld ? 0 : nanosSinceClaim()).truncatedTo(ChronoUnit.MICROS);
    }

    /** How long the next attempt waits after a step's attempt of this number failed so. Empty if none follows. */
    public Optional<Duration> retryDelay(StepOptions step, int number, Throwable cause) {
        return RetryPolicy.delayAfter(queue.settings().with(step), number, cause);
    }

    /** Tells the queue's breaker of a failure, once in a run. If that spends no attempt, this returns the wait before the next. */
    public Optional<Duration> spare(StepOptions step, Throwable cause) {
        if (RetryPolicy.isHopeless(queue.settings().with(step), cause)) {
            return Optional.empty();
        }
        if (!counted) {
            counted = true;
            spared = queue.breaker()
                    .failed(row.lane(), lease.id(), cause)
                    .map(wait -> Collections.max(List.of(
                            wait,
                            RetryPolicy.askedDelay(queue.settings(), cause).orElse(wait))));
        }
        return spared;
    }

    /** Whether the job has no further attempt if this one fails so. */
    public boolean wouldFail(Throwable cause) {
        return NotAttemptedException.in(cause).isEmpty()
                && spare(StepOptions.defaults(), cause).isEmpty()
                && retryDelay(StepOptions.defaults(), countsAs(), cause).isEmpty();
    }

    /** Whether its listener's transaction has come to the completion, which finds out for itself if the claim is gone. */
    public boolean isCompleting() {
        return completing;
    }

    /** The MDC that the interceptors have given its handler, for what Rowcall logs of it afterwards. */
    public void logWith(@Nullable Map<String, String> context) {
        logContext = context;
    }

    @Nullable
    Map<String, String> logContext() {
        return logContext;
    }

    public boolean isStopRequested() {
        return stop != null || cancelled;
    }

    /** Fails this attempt when the handler has returned, whatever becomes of the rest of its batch. */
    public void fail(Throwable cause) {
        failure = cause;
    }

    /** Stores this JSON with the completion. Only an attempt that runs alone can have a result. */
    public void returned(@Nullable String json) {
        result = json;
    }

    /** Releases the row for so long when the handler has returned. */
    public void snooze(Duration delay) {
        snooze = delay;
    }

    /** Says that what its lane rests for is over. See {@link NotAttemptedException}. */
    public void endLanesRest() {
        endsRest = true;
    }

    /** Whether it was failed or snoozed, and so takes no part in its batch's outcome. */
    public boolean isSetAside() {
        return failure != null || snooze != null;
    }

    /** Tells and interrupts the handler. The row keeps its claim until the handler returns. */
    public synchronized void cancel() {
        boolean before = cancelled;
        // First, so that a handler that the interrupt wakes finds its reason.
        cancelled = true;
        if (!before && thread != null) {
            thread.interrupt();
        }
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

    /** Why the attempt failed, once it has its outcome. */
    public Optional<Throwable> error() {
        return Optional.ofNullable(error);
    }

    /** Such as "Job 5 of queue invoices", for the log. */
    @Override
    public String toString() {
        return content().kind() + " " + id() + " of queue " + queue()
                + queue.database().label();
    }

    /** A workflow's run counts as a success if it has finished a step, and none has failed. */
    boolean hasSucceeded(Outcome outcome) {
        return outcome instanceof Outcome.Done
                || outcome instanceof Outcome.Committed
                || (workflow.hasAdvanced() && !counted);
    }

    /** A test's transaction may hold the database's clock still, and a wait's deadline must not run ahead of that clock. */
    void holdTheTime() {
        timeIsHeld = true;
    }

    Outcome done() {
        return result == null ? Outcome.DONE : new Outcome.Done(result);
    }

    /** Many such results that waited for their commit could fill the heap. */
    boolean hasLargeResult() {
        String json = result;
        return json != null && json.length() > LARGE_RESULT;
    }

    void endedWith(Throwable cause) {
        error = cause;
    }

    Lease lease() {
        return lease;
    }

    ClaimedRow row() {
        return row;
    }

    boolean endsLanesRest() {
        return endsRest;
    }

    /** A row that was recovered may have started, and so does not expire. */
    boolean hasExpired() {
        Duration expiry = row.content().expiry();
        return expiry != null
                && row.attempt() == 1
                && row.recoveries() == 0
                && !time().isBefore(row.runAt().plus(expiry));
    }

    /** Which attempt a failure of this run spends. */
    int countsAs() {
        return workflow.hasAdvanced() ? 1 : attempt();
    }

    /** A workflow that leaves its claim unfinished may have to be woken, or to undo its steps. Any failure may have a listener. */
    @Nullable
    LinkedJob linkedAfter(Outcome outcome) {
        LinkedJob linked = content().linked();
        boolean followed = workflow.isFollowedAfter(outcome);
        if (linked != null) {
            return linked.after(outcome instanceof Outcome.Committed ? Outcome.DONE : outcome, followed);
        }
        return followed || outcome instanceof Outcome.Failed
                ? new LinkedJob(queue(), id(), null, null, false, followed, outcome)
                : null;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    @Nullable
    Duration snoozedFor() {
        return snooze;
    }

    public long nanosSinceClaim() {
        return ticker.nanos() - claimedNanos;
    }

    /** From being due to the claim by the database's clock, and from there to the start by a stopwatch. */
    long waitNanos() {
        return TimeUnit.NANOSECONDS.convert(Duration.between(row.dueAt(), claimedAt)) + startedNanos - claimedNanos;
    }

    long nanosSinceStart() {
        return ticker.nanos() - startedNanos;
    }

    @Nullable
    Stop stopReason() {
        return stop;
    }

    /** Returns false if the attempt was stopped before it could begin. */
    synchronized boolean begin() {
        startedNanos = ticker.nanos();
        thread = isStopRequested() ? null : Thread.currentThread();
        return thread != null;
    }

    /** After this no interrupt is delivered, and none is left over for the worker's next row. */
    synchronized void end(@Nullable Throwable thrown) {
        thread = null;
        if (thrown != null && !isStopRequested()) {
            error = thrown;
        }
        Thread.interrupted();
    }

    /** Its error then has the place where the handler was. */
    synchronized void stopIfPast(Duration timeout) {
        if (thread != null && stop == null && nanosSinceStart() >= timeout.toNanos()) {
            error = overdue("handler", thread, timeout);
            stop(Stop.TIMEOUT);
        }
    }

    static Exception overdue(String what, Thread thread, Duration timeout) {
        Exception overdue = new TimeoutException(
                "The " + what + " was interrupted at its timeout of " + timeout.toMillis() + " ms");
        overdue.setStackTrace(thread.getStackTrace());
        return overdue;
    }

    synchronized void stop(Stop reason) {
        if (stop == null) {
            stop = reason;
            if (thread != null) {
                thread.interrupt();
            }
        }
    }

    /**
     * Adds the outcome to the list unless the attempt has one: the worker and whoever stopped it may both come. If the
     * list throws, the attempt still has none.
     */
    synchronized <T> boolean settleWith(T outcome, Queue<T> outcomes) {
        if (settled) {
            return false;
        }
        outcomes.add(outcome);
        settled = true;
        return true;
    }
}
