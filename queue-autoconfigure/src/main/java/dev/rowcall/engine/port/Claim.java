package dev.rowcall.engine.port;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a claim takes. With no rows, there is no lease.
 *
 * @param at the database's time
 * @param rows in the order in which they are to run
 * @param remaining where to go on, for the lanes whose end was not reached
 * @param pause how long the next claim should wait, whatever new work comes
 * @param held for how long each of these partitions must wait, unless an outcome frees it
 * @param passedOver rows that other transactions hold, and may go on holding
 */
public record Claim(
        Instant at,
        List<ClaimedRow> rows,
        List<Cursor> remaining,
        Duration pause,
        Map<String, Duration> held,
        List<Cursor> passedOver) {

    public static Claim of(List<ClaimedRow> rows, List<Cursor> remaining) {
        return new Claim(Instant.EPOCH, rows, remaining, Duration.ZERO, Map.of(), List.of());
    }

    public static Claim nothing(List<Cursor> remaining) {
        return of(List.of(), remaining);
    }

    public Claim taking(Instant time, List<ClaimedRow> taken) {
        return new Claim(time, taken, remaining, pause, held, passedOver);
    }

    /** With these cursors to go on from too, and these partitions held. */
    public Claim leaving(List<Cursor> cursors, Map<String, Duration> holds) {
        Map<String, Duration> all = new HashMap<>(held);
        all.putAll(holds);
        return new Claim(
                at, rows, Stream.concat(remaining.stream(), cursors.stream()).toList(), pause, all, passedOver);
    }

    public Claim pausingAtLeast(Duration time) {
        return time.compareTo(pause) > 0 ? new Claim(at, rows, remaining, time, held, passedOver) : this;
    }
}
