package dev.rowcall.limits;

import dev.rowcall.settings.Rate;
import java.time.Duration;

/**
 * The starts that a rate limit allows at a moment. Times are in nanoseconds since 1970, by the database's clock.
 *
 * @param next when the next start is allowed
 * @param wasBroughtForward whether the stored time was too late for this rate, which has then been raised
 */
record AllowedStarts(long next, long interval, long now, boolean wasBroughtForward) {

    /** How far the next start may fall behind. It makes up for a late claim, and is all that idle time saves up. */
    static final Duration BURST = Duration.ofMillis(100);

    private static final long SHORTEST_PAUSE = Duration.ofMillis(10).toNanos();
    private static final long LONGEST_PAUSE = Duration.ofSeconds(5).toNanos();

    static AllowedStarts of(Rate rate, long stored, long now) {
        long latest = now + rate.intervalNanos();
        return new AllowedStarts(
                Math.min(Math.max(stored, now - BURST.toNanos()), latest), rate.intervalNanos(), now, stored > latest);
    }

    long due() {
        return next > now ? 0 : (now - next) / interval + 1;
    }

    AllowedStarts after(int taken) {
        return new AllowedStarts(next + taken * interval, interval, now, wasBroughtForward);
    }

    /** How long a claim should wait for more. */
    Duration untilNext() {
        return Duration.ofNanos(Math.min(Math.max(next - now, SHORTEST_PAUSE), LONGEST_PAUSE));
    }
}
