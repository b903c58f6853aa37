package dev.rowcall.testing.manual;

import dev.rowcall.flow.ManualFlow;
import dev.rowcall.store.Database;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The time of a test: that of the database and the JVM, plus what the test has advanced. */
public final class ManualClock {

    private static final Duration FURTHEST = Duration.ofDays(365_000);

    private final Database database;
    private final ManualFlow flow;
    private volatile @Nullable Duration ahead;

    public ManualClock(Database database, ManualFlow flow) {
        this.database = database;
        this.flow = flow;
    }

    void advance(Duration time) {
        Assert.isTrue(
                time != null && !time.isNegative() && time.compareTo(FURTHEST.minus(ahead())) <= 0,
                () -> "The clock goes only forward, and by 1,000 years at most, but the time is " + time);
        flow.passTime(() -> {
            ahead = ahead().plus(time);
            database.placeholders().setClockAhead(ahead());
        });
    }

    Clock clock() {
        InstantSource source = () -> InstantSource.system().instant().plus(ahead());
        return source.withZone(ZoneOffset.UTC);
    }

    /** It does nothing unless a test has advanced. */
    void reset() {
        if (ahead != null) {
            ahead = null;
            database.placeholders().setClockAhead(Duration.ZERO);
            flow.restartSchedules();
        }
    }

    private Duration ahead() {
        return Objects.requireNonNullElse(ahead, Duration.ZERO);
    }
}
