package dev.rowcall.engine;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Runs tasks on the test's thread, in a time that moves only when the test moves it. */
final class SteppedScheduler extends Scheduler {

    private static final class SteppedTime implements Ticker {
        final Thread test = Thread.currentThread();
        volatile long nanos;
        SteppedScheduler scheduler;

        @Override
        public long nanos() {
            return nanos;
        }

        /** Workers are real threads, so they get a moment too. */
        @Override
        public void sleep(Duration length) {
            LockSupport.parkNanos(50_000);
            if (Thread.currentThread() == test) {
                scheduler.advance(length);
            }
        }
    }

    private final SteppedTime time;

    SteppedScheduler() {
        super(new SteppedTime());
        time = (SteppedTime) ticker();
        time.scheduler = this;
    }

    Duration elapsed() {
        return Duration.ofNanos(time.nanos);
    }

    /** Runs every round that is due, and returns when the next is. */
    long runDue() {
        AtomicBoolean ran = new AtomicBoolean();
        long next;
        do {
            ran.set(false);
            next = offerAllTo(rounds -> {
                ran.set(true);
                rounds.run();
            });
        } while (ran.get());
        return next;
    }

    /** Moves the time on, and stops at each round that falls due on the way. */
    void advance(Duration length) {
        long end = time.nanos + length.toNanos();
        for (long next = runDue(); next <= end; next = runDue()) {
            time.nanos = next;
        }
        time.nanos = end;
    }

    /** Moves the time on with no round run, as a frozen process finds it. */
    void freeze(Duration length) {
        time.nanos += length.toNanos();
    }

    @Override
    void open() {}

    @Override
    void plan(Task task) {}

    @Override
    void close() {}
}
