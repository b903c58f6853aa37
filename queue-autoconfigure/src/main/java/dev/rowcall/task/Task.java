package dev.rowcall.task;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Background work, which the {@link Scheduler} runs in rounds: when its pause is over or when it is woken, and never
 * twice at once. Whatever a round throws, another follows after a backoff.
 *
 * <p>Nothing between two rounds needs memory, so that a task outlives a full heap.
 */
public final class Task {
    /** The pause of a task that has nothing to do until it is woken. */
    public static final Duration UNTIL_WOKEN = Duration.ofDays(1);

    static final long NEVER = Long.MAX_VALUE;

    private static final Logger log = LoggerFactory.getLogger(Task.class);
    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final long FIRST_BACKOFF = Duration.ofMillis(50).toNanos();
    private static final long LATE = 15 * SECOND;

    /** One round of the task. */
    @FunctionalInterface
    public interface Work {
        /** Returns the pause before the next round. */
        Duration runOnce() throws Exception;
    }

    private enum State {
        IDLE,
        AWAITING_THREAD,
        RUNNING
    }

    private final String name;
    private final Work work;
    private final Runnable rounds = this::runRounds;
    private final AtomicReference<State> state = new AtomicReference<>(State.IDLE);
    private final AtomicLong nextRun = new AtomicLong(NEVER);
    private long longestRound = LATE;
    private long firstBackoff = FIRST_BACKOFF;
    private long longestBackoff = SECOND;
    private boolean optional;
    private TaskKind kind = TaskKind.UPKEEP;
    private String label = "";
    private @Nullable Executor sharedThreads;

    private volatile @Nullable Scheduler scheduler;
    private volatile Ticker ticker = Ticker.system();
    private volatile @Nullable Thread thread;
    private volatile long notBefore;
    private volatile long handedOverAt;

    /** When the current round began or, between rounds, when the last one ended. */
    private volatile long lastActive;

    private volatile @Nullable Throwable failure;
    private volatile long failingSince;
    private int failures;

    public Task(String name, Work work) {
        this.name = name;
        this.work = work;
    }

    /** For a task whose failure or wait only slows the node down, and so is no problem. Its owner reports it. */
    public Task optional() {
        optional = true;
        return withRoundsOfUpTo(UNTIL_WOKEN);
    }

    public Task ofKind(TaskKind other) {
        kind = other;
        return this;
    }

    /** For a task whose rounds may rightly take longer than 15 s. */
    public Task withRoundsOfUpTo(Duration time) {
        longestRound = time.toNanos();
        return this;
    }

    /** For a task whose failed rounds are costly. The backoff doubles from the first to the longest. */
    public Task withBackoff(Duration first, Duration longest) {
        firstBackoff = first.toNanos();
        longestBackoff = longest.toNanos();
        return this;
    }

    /** Asks for a round that begins after this call, as soon as possible. */
    public void wake() {
        runWithin(Duration.ZERO);
    }

    /** Asks for a round that begins after this call, at most this long from now. Returns false while it is stopped. */
    public boolean runWithin(Duration delay) {
        boolean sooner = bringForward(delay);
        Scheduler current = scheduler;
        if (sooner && current != null) {
            current.plan(this);
        }
        return current != null;
    }

    /** Lets a round that is under way finish for so long, then interrupts it. The task can be started again. */
    public void stop(Duration patience) {
        Scheduler current = scheduler;
        if (current == null) {
            return;
        }
        scheduler = null;
        if (!ticker.await(() -> state.get() != State.RUNNING, patience)) {
            interrupt();
            ticker.await(() -> state.get() != State.RUNNING, Duration.ofMillis(200));
        }
        current.remove(this);
    }

    /** Says so if the task has kept failing for a second. */
    public Optional<String> whyFailing() {
        Throwable error = failure;
        return error != null && ticker.nanos() - failingSince > SECOND
                ? Optional.of(name + " is failing: " + Errors.summary(error))
                : Optional.empty();
    }

    public Optional<Problem> problem() {
        return whyFailing().filter(why -> !optional).or(this::whyLate).map(why -> new Problem(name, why));
    }

    TaskKind kind() {
        return kind;
    }

    /** Has it run on threads that others wait for, and so go to the end of their line after each round. */
    Task on(Executor threads) {
        sharedThreads = threads;
        return this;
    }

    void labelled(String words) {
        label = words;
    }

    void startOn(Scheduler owner) {
        ticker = owner.ticker();
        failure = null;
        notBefore = 0;
        lastActive = ticker.nanos();
        scheduler = owner;
    }

    /** Hands the task to a thread if it is due. Returns when to look at it again. */
    long offerTo(Executor threads) {
        State seen = state.get();
        if (seen == State.RUNNING || scheduler == null) {
            return NEVER;
        }
        // A thread that could not be made, or died before it began, is replaced.
        long due = seen == State.IDLE ? dueAt() : handedOverAt + SECOND;
        long now = ticker.nanos();
        if (due > now) {
            return due;
        }
        handedOverAt = now;
        if (state.compareAndSet(seen, State.AWAITING_THREAD)) {
            try {
                Objects.requireNonNullElse(sharedThreads, threads).execute(rounds);
            } catch (RuntimeException | Error noThread) {
                failure = noThread;
                // Only a round clears the failure, and the one that was due may have found another thread by now.
                nextRun.set(0);
            }
        }
        return NEVER;
    }

    private Optional<String> whyLate() {
        boolean running = state.get() == State.RUNNING;
        long time = ticker.nanos() - (running ? lastActive : Math.max(lastActive, dueAt()));
        if (time <= (running ? longestRound : LATE)) {
            return Optional.empty();
        }
        String reason = !running
                ? "%s is %d s late, because no thread has taken it up"
                : longestRound > LATE
                        ? "%s has been running for %d s"
                        : "%s has waited %d s for the database or for a pooled connection";
        return Optional.of(reason.formatted(name, time / SECOND));
    }

    private long dueAt() {
        return Math.max(nextRun.get(), notBefore);
    }

    private boolean bringForward(Duration delay) {
        // Without a scheduler there is no time to count from.
        long time = scheduler == null
                ? 0
                : ticker.nanos() + (delay.compareTo(UNTIL_WOKEN) < 0 ? delay : UNTIL_WOKEN).toNanos();
        return time < nextRun.get() && time < nextRun.getAndAccumulate(time, Math::min);
    }

    private void runRounds() {
        lastActive = ticker.nanos();
        if (!state.compareAndSet(State.AWAITING_THREAD, State.RUNNING)) {
            return;
        }
        try {
            thread = Thread.currentThread();
            for (boolean may = true; may && scheduler != null && dueAt() <= lastActive; may = sharedThreads == null) {
                runRound();
                lastActive = ticker.nanos();
            }
        } finally {
            leaveThread();
            state.set(State.IDLE);
            Scheduler current = scheduler;
            if (current != null) {
                current.plan(this);
            }
        }
    }

    private void runRound() {
        nextRun.set(NEVER);
        Thread.interrupted();
        try {
            bringForward(work.runOnce());
        } catch (Throwable error) {
            failed(error);
            return;
        }
        int tries = failures;
        failure = null;
        failures = 0;
        if (tries > 0) {
            log.info("Rowcall's {}{} works again after {} failed tries", name, label, tries);
        }
    }

    /** The next round is settled before the log is written, which may throw as well. */
    private void failed(Throwable error) {
        if (failures == 0) {
            failingSince = lastActive;
        }
        failure = error;
        notBefore = ticker.nanos() + Math.min(firstBackoff << Math.min(failures++, 20), longestBackoff);
        nextRun.set(0);
        if (failures == 1 && scheduler != null) {
            boolean outage = Errors.chain(error).anyMatch(SQLException.class::isInstance);
            log.atWarn()
                    .setCause(outage && !log.isDebugEnabled() ? null : error)
                    .log(
                            "Rowcall's {}{} failed and keeps trying; no job is lost: {}",
                            name,
                            label,
                            Errors.summary(error));
        }
    }

    private synchronized void interrupt() {
        Thread running = thread;
        if (running != null) {
            running.interrupt();
        }
    }

    /** After this no interrupt that is meant for this task can reach the thread's next one. */
    private synchronized void leaveThread() {
        thread = null;
    }
}
