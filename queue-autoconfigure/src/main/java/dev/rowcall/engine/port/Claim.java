package dev.rowcall.engine.port;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What a claim committed. With no rows, there is no lease.
 *
 * @param at the database's time
 * @param remaining where to go on, for the lanes whose end was not reached
 * @param pause how long the next claim should wait, whatever new work comes
 * @param idle for how long all rows that remain are held back, unless an outcome frees them
 */
public record Claim(Instant at, List<ClaimedRow> rows, List<Cursor> remaining, Duration pause, Duration idle) {

    public static Claim nothing(List<Cursor> remaining) {
        return new Claim(Instant.EPOCH, List.of(), remaining, Duration.ZERO, Duration.ZERO);
    }

    public Claim pausingAtLeast(Duration time) {
        return time.compareTo(pause) > 0 ? new Claim(at, rows, remaining, time, idle) : this;
    }
}
