package dev.rowcall.task;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The wait before a retry: it grows with each attempt up to a cap, less a random share so that retries spread out. */
public record Backoff(Duration initial, double multiplier, Duration max) {

    private static final double JITTER = 0.25;

    public Duration after(int attempt) {
        // In floating point, a power too large to hold is infinite and the cap still applies.
        double grown = (double) initial.toMillis() * Math.pow(multiplier, attempt - 1.0);
        double capped = Math.min(grown, (double) max.toMillis());
        return Duration.ofMillis(
                Math.round(capped * (1 - ThreadLocalRandom.current().nextDouble(JITTER))));
    }
}
