package dev.rowcall.engine;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One background task on a thread of its own. It runs when its pause is over or when it is woken, never twice at once.
 * Whatever it throws, it is tried again, and a streak of failures is logged when it begins and when it ends.
 */
public final class Duty {

    /** The pause of a duty that has nothing to do until it is woken. */
    public static final Duration UNTIL_WOKEN = Duration.ofDays(1);

    private static final Logger log = LoggerFactory.getLogger(Duty.class);
    private static final Backoff RETRY = new Backoff(Duration.ofMillis(50), 2, Duration.ofSeconds(1));
    private static final Duration PASSING_FAILURE = Duration.ofSeconds(1);
    private static final Duration STUCK = Duration.ofSeconds(15);
    private static final long NEVER = Long.MAX_VALUE;

    /** One round of the task. */
    @FunctionalInterface
    public interface Work {
        /** Returns the pause before the next round. */
        Duration runOnce() throws Exception;
    }

    private record Streak(long since, int failures, String reason) {}

    private final String name;
    private final Work work;
    private final Thread thread;
    private final long origin = System.nanoTime();
    private final AtomicLong nextRun = new AtomicLong(0);
    private volatile long runningSince = NEVER;
    private volatile @Nullable Streak streak;
    private volatile boolean stopped;

    public Duty(String name, Work work) {
        this.name = name;
        this.work = work;
        this.thread = new Thread(this::loop, "rowcall-" + name);
        thread.setDaemon(true);
    }

    public Duty start() {
        thread.start();
        return this;
    }

    /** Keeps the JVM alive while the duty runs. Call it before {@link #start()}. */
    Duty keepingJvmAlive() {
        thread.setDaemon(false);
        return this;
    }

    /** Asks for a round that begins after this call, as soon as possible. */
    public void wake() {
        runBy(0);
    }

    /** Asks for a round that begins after this call, at most this long from now. */
    public void runWithin(Duration delay) {
        runBy(now() + (delay.compareTo(UNTIL_WOKEN) < 0 ? delay : UNTIL_WOKEN).toNanos());
    }

    /** Lets a round that is under way finish for so long, then interrupts it. */
    public void stop(Duration patience) {
        stopped = true;
        LockSupport.unpark(thread);
        Waiting.join(thread, patience);
        thread.interrupt();
        Waiting.join(thread, Duration.ofMillis(200));
    }

    /** Says so if the duty keeps failing, or hangs. */
    public Optional<String> problem() {
        Streak current = streak;
        if (current != null && now() - current.since() > PASSING_FAILURE.toNanos()) {
            return Optional.of(name + " is failing: " + current.reason());
        }
        long running = now() - runningSince;
        if (running > STUCK.toNanos()) {
            return Optional.of("%s has waited %d s for the database or for a pooled connection"
                    .formatted(name, TimeUnit.NANOSECONDS.toSeconds(running)));
        }
        return Optional.empty();
    }

    private void runBy(long time) {
        if (time < nextRun.get() && time < nextRun.getAndAccumulate(time, Math::min)) {
            LockSupport.unpark(thread);
        }
    }

    private void loop() {
        long notBefore = 0;
        while (!stopped) {
            long wait = Math.max(nextRun.get(), notBefore) - now();
            if (wait > 0) {
                Thread.interrupted(); // A flag left set would turn the pause into a busy loop.
                LockSupport.parkNanos(this, wait);
                continue;
            }
            nextRun.set(NEVER);
            runningSince = now();
            try {
                runWithin(work.runOnce());
                succeeded();
            } catch (Throwable error) {
                notBefore = now() + RETRY.after(failed(error)).toNanos();
                wake();
            } finally {
                runningSince = NEVER;
            }
        }
    }

    private void succeeded() {
        Streak ended = streak;
        if (ended != null) {
            streak = null;
            log.info("Rowcall's {} works again after {} failed tries", name, ended.failures());
        }
    }

    private int failed(Throwable error) {
        Streak before = streak;
        String reason = Errors.summary(error);
        if (before == null && !stopped) {
            boolean outage = Errors.chain(error).anyMatch(SQLException.class::isInstance);
            log.atWarn()
                    .setCause(outage && !log.isDebugEnabled() ? null : error)
                    .log("Rowcall's {} failed and keeps trying; no row is lost: {}", name, reason);
        }
        Streak after = before == null
                ? new Streak(runningSince, 1, reason)
                : new Streak(before.since(), before.failures() + 1, reason);
        streak = after;
        return after.failures();
    }

    private long now() {
        return System.nanoTime() - origin;
    }
}
