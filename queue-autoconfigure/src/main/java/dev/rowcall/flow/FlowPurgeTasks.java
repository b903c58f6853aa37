package dev.rowcall.flow;

import dev.rowcall.engine.Task;
import dev.rowcall.job.JobPurgeTask;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Deletes groups, progress reports and schedules that nothing refers to any more. */
final class FlowPurgeTasks {

    private static final int BATCH = 5_000;

    /** No node has fired it for this long, so its annotation is gone. */
    static final Duration ABANDONED_SCHEDULE = Duration.ofDays(30);

    private static final String OLD_AND_WITHOUT_JOB = """
            select t.%2$s from %1$s t
            where t.%3$s < ? and (select 1 from %5$s j where j.id = t.%4$s) is null limit %6$d
            """;

    private final Database database;
    private final Duration retention;

    FlowPurgeTasks(Database database, Duration retention) {
        this.database = database;
        this.retention = retention;
    }

    /** One per table, so that a table that cannot be purged stops no other. */
    List<Task> tasks() {
        return List.of(
                task("schedule-purge", this::deleteSchedules),
                task("group-purge", tx -> delete(tx, "rowcall_group", "id", "finished_at", "follow_up_id")),
                task("progress-purge", tx -> delete(tx, "rowcall_progress", "job_id", "claimed_at", "job_id")));
    }

    private Task task(String name, Function<Tx, Integer> deleteBatch) {
        return new Task(
                name,
                () -> database.inEngineTransaction(deleteBatch) == BATCH
                        ? Duration.ofMillis(10)
                        : JobPurgeTask.pauseFor(retention));
    }

    private int deleteSchedules(Tx tx) {
        return tx.update(
                "delete from " + tx.table("rowcall_schedule") + " where annotated and next_run_at < ?",
                tx.now().minus(ABANDONED_SCHEDULE));
    }

    private int delete(Tx tx, String table, String id, String time, String job) {
        List<Long> ids = tx.query(
                OLD_AND_WITHOUT_JOB.formatted(tx.table(table), id, time, job, tx.table("rowcall_job"), BATCH),
                row -> row.getLong(1),
                tx.now().minus(retention));
        return ids.isEmpty()
                ? 0
                : tx.update("delete from " + tx.table(table) + " where " + tx.isOneOf(id), (Object) Tx.array(ids));
    }
}
