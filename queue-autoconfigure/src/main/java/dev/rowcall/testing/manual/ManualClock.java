package dev.rowcall.testing.manual;

import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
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

    private static final int MOST_ROUNDS = 1_000;

    private final Database database;
    private final Jobs jobs;
    private volatile @Nullable Duration ahead;

    public ManualClock(Jobs jobs) {
        this.database = jobs.database();
        this.jobs = jobs;
    }

    void advance(Duration time) {
        Assert.isTrue(
                time != null && !time.isNegative() && time.compareTo(FURTHEST.minus(ahead())) <= 0,
                () -> "The clock goes only forward, and by 1,000 years at most, but the time is " + time);
        jobs.features().all(Feature.Timed.class).forEach(Feature.Timed::beforeTheClockMoves);
        ahead = ahead().plus(time);
        database.placeholders().setClockAhead(ahead());
        catchUp();
        jobs.features().all(Feature.Timed.class).forEach(Feature.Timed::afterTheClockHasMoved);
    }

    /** Does what the background tasks would have done by now. A cancel goes down one generation of children in each round. */
    void catchUp() {
        jobs.features().all(Feature.Timed.class).forEach(Feature.Timed::catchUp);
        for (int round = 0; round < MOST_ROUNDS && jobs.upkeep().doTodosInCallersTransaction(); ) {
            round++;
        }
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
            jobs.features().all(Feature.Timed.class).forEach(Feature.Timed::afterTheClockIsPutBack);
        }
    }

    private Duration ahead() {
        return Objects.requireNonNullElse(ahead, Duration.ZERO);
    }
}
