package dev.rowcall.schedules;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * A fixed delay after each run's end, or a fixed rate. The schedule remembers its latest job and looks after it, so it goes on
 * however that job ends, and on whichever node.
 *
 * @param initialDelay before the first run. It is not stored
 */
public record Interval(Kind kind, Duration period, Duration initialDelay) implements Recurrence {

    private static final Pattern TEXT = Pattern.compile("(FIXED_DELAY|FIXED_RATE) (\\S+)");
    private static final Duration LONGEST = Duration.ofDays(36_500);
    private static final Duration MOST_OFTEN = Duration.ofMillis(20);
    private static final Duration LEAST_OFTEN = Duration.ofSeconds(30);

    /** What the period is counted from. */
    public enum Kind {
        FIXED_DELAY,
        FIXED_RATE
    }

    /**
     * What to do at a tick.
     *
     * @param next when to come back
     * @param waits whether the latest job has still to end
     */
    record Step(Instant next, boolean fires, boolean waits) {}

    public Interval {
        Assert.isTrue(
                period != null && period.compareTo(LONGEST) <= 0 && period.compareTo(Duration.ofMillis(1)) >= 0,
                () -> "The interval must be between 1 ms and 100 years, but is " + period);
        Assert.isTrue(
                !initialDelay.isNegative() && initialDelay.compareTo(LONGEST) <= 0,
                () -> "The initial delay must be between zero and 100 years, but is " + initialDelay);
    }

    static Optional<Interval> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? Optional.of(new Interval(Kind.valueOf(parts.group(1)), Duration.parse(parts.group(2)), Duration.ZERO))
                : Optional.empty();
    }

    @Override
    public String text() {
        return kind + " " + period;
    }

    @Override
    public ZoneId zone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Instant first(Instant start) {
        return start.plus(initialDelay);
    }

    @Override
    public Instant next(Instant after) {
        return after.plus(period);
    }

    /** While the latest job has not ended. */
    Step whileRunning(Instant now) {
        return new Step(nextLook(now), false, true);
    }

    /** The end is that of the latest job, unless an earlier step has seen it. */
    Step whileFree(Instant tick, Instant now, @Nullable Instant end) {
        if (kind == Kind.FIXED_RATE) {
            return new Step(
                    tick.plus(period.multipliedBy(Duration.between(tick, now).dividedBy(period) + 1)), true, false);
        }
        return end == null ? new Step(nextLook(now), true, false) : new Step(next(end), false, false);
    }

    /** A job that is deleted as it ends leaves no time behind, so the look that misses it stands for its end. */
    private Instant nextLook(Instant now) {
        return now.plus(
                Collections.min(List.of(Collections.max(List.of(period.dividedBy(10), MOST_OFTEN)), LEAST_OFTEN)));
    }
}
