package dev.rowcall.schedules;

import java.time.Instant;
import java.time.ZoneId;

/** When a schedule fires. */
public sealed interface Recurrence permits Cron, Interval {

    /** Reads what {@link #text()} and {@link #zone()} gave. */
    static Recurrence parse(String text, String zone) {
        return Interval.parse(text).map(Recurrence.class::cast).orElseGet(() -> new Cron(text, ZoneId.of(zone)));
    }

    String text();

    ZoneId zone();

    /** The first tick of a schedule that begins at this time. */
    Instant first(Instant start);

    /** The tick that follows a run at this time, if the run takes no time. */
    Instant next(Instant after);
}
