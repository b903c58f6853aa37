package dev.rowcall.engine;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Bounded waits for shutdown, which goes on to its end even if the stopping thread is interrupted. */
public final class Waiting {

    private static final long STEP_NANOS = Duration.ofMillis(2).toNanos();

    private Waiting() {}

    /** Returns whether the condition came true in time. */
    public static boolean until(BooleanSupplier condition, Duration patience) {
        long start = System.nanoTime();
        boolean interrupted = false;
        while (!condition.getAsBoolean() && System.nanoTime() - start < patience.toNanos()) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(STEP_NANOS);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }

    static void join(Thread thread, Duration patience) {
        until(() -> !thread.isAlive(), patience);
    }
}
