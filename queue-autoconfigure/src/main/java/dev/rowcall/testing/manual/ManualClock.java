package dev.rowcall.testing.manual;

import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.store.Database;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The time of a test in one database: its own, plus what the test has advanced. */
final class ManualClock {

    private static final int MOST_ROUNDS = 1_000;

    private final Database database;
    private final Jobs jobs;
    private volatile @Nullable Duration ahead;

    ManualClock(Jobs jobs) {
        this.database = jobs.database();
        this.jobs = jobs;
    }

    void advanceTo(Duration total) {
        jobs.features().all(Feature.Timed.class).forEach(Feature.Timed::beforeTheClockMoves);
        ahead = total;
        database.placeholders().setClockAhead(total);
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

    /** It does nothing unless a test has advanced. */
    void reset() {
        if (ahead != null) {
            ahead = null;
            database.placeholders().setClockAhead(Duration.ZERO);
            jobs.features().all(Feature.Timed.class).forEach(Feature.Timed::afterTheClockIsPutBack);
        }
    }
}
