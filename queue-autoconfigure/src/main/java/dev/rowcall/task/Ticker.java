package dev.rowcall.task;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Measures lengths of time only: what time it is, the database says. */
public interface Ticker {

    static Ticker system() {
        return SystemTicker.INSTANCE;
    }

    /** Nanoseconds from a fixed moment, never negative. */
    long nanos();

    /** Lets about this much time pass. An interrupt may end it early. */
    void sleep(Duration time);

    /** Returns whether the condition came true in time. An interrupt does not end the wait, so that a shutdown is finished. */
    default boolean await(BooleanSupplier condition, Duration patience) {
        long start = nanos();
        boolean interrupted = false;
        boolean met = condition.getAsBoolean();
        while (!met && nanos() - start < patience.toNanos()) {
            interrupted |= Thread.interrupted();
            sleep(Duration.ofMillis(2));
            met = condition.getAsBoolean();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return met;
    }
}
