package dev.rowcall.testsupport;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/** Waits on a condition, with patience for a slow machine and no delay on a fast one. */
public final class Eventually {

    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("test.patience", 60));

    private Eventually() {}

    public static void eventually(ThrowingRunnable assertion) {
        upTo(PATIENCE).untilAsserted(assertion);
    }

    /** Asserts that something stays true for a time, such as that a job does not run. */
    public static void throughout(Duration time, ThrowingRunnable assertion) {
        long start = System.nanoTime();
        upTo(time.plusSeconds(60)).until(() -> {
            try {
                assertion.run();
            } catch (Throwable broken) {
                throw new IllegalStateException("It did not stay true", broken);
            }
            return System.nanoTime() - start > time.toNanos();
        });
    }

    public static ConditionFactory upTo(Duration patience) {
        return await().atMost(patience)
                .pollDelay(Duration.ZERO)
                // Most looks open a connection, which would take a core from what is awaited.
                .pollInterval((looks, last) -> Duration.ofMillis(Math.min(10L * looks, 200)))
                .dontCatchUncaughtExceptions();
    }
}
