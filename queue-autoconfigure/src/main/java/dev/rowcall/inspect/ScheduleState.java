package dev.rowcall.inspect;

import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A recurring job's schedule. It is overdue if no node fires it, as when its annotation has been removed. */
public record ScheduleState(String name, String queue, String cron, String zone, Instant nextRunAt, boolean overdue) {
    public static List<ScheduleState> next(Tx tx, int limit) {
        Instant late = tx.now().minus(Duration.ofMinutes(1));
        return tx.query(
                "select name, queue, cron, time_zone, next_run_at from " + tx.table("rowcall_schedule")
                        + " order by next_run_at, name limit " + limit,
                row -> new ScheduleState(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        Tx.instant(row, 5),
                        Tx.instant(row, 5).isBefore(late)));
    }
}
