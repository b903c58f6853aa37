package dev.rowcall.keys.store;

import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.job.store.DebounceKeys;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Arguments;
import dev.rowcall.store.jdbc.Sql;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the jobs with an UNSTARTED key that claims had to pass over, and marks them in {@code rowcall_passed_over}. */
public final class PassedOverRepository extends Repository {

    private static final String DUE = """
            select run_at, id, case when unique_scope = 'UNSTARTED' and claimed_at is null then 1 else 0 end
            from {rowcall_job by ready} where {status in ready} = 'READY' and queue = ? and partition_key %s and priority = ? and {(run_at, id) >= ?} and run_at <= {now}
            order by {fixed status, queue, partition_key, priority,} run_at, id limit ?
            """;
    private static final String JOINABLE =
            "select run_at, id from {rowcall_job by id} where id {in ?} and unique_scope = 'UNSTARTED' and claimed_at is null and run_at <= {now}";
    private static final String STARTED_DEBOUNCED =
            "select run_at, id from {rowcall_job by id} where id = ? and processed_by is not null and unique_key like '"
                    + DebounceKeys.PREFIX + "%'";
    private static final String VOID_MARKS = """
            select p.job_id from {rowcall_passed_over} p
            where (select 1 from {rowcall_job} j where %s and %s) is null
            """.formatted(UniqueJobRepository.MARK_HOLDS, UniqueJobRepository.HOLDS);

    /** A due job. It is joinable if requests with its key still join it. */
    public record Due(Position position, boolean joinable) {}

    public PassedOverRepository(Transaction tx) {
        super(tx);
    }

    public List<Due> dueFrom(String queue, Lane lane, Position from, int limit) {
        return sql.query(
                DUE.formatted(lane.partition() == null ? "is null" : "= ?"),
                row -> new Due(new Position(row.time(1), row.number(2)), row.integer(3) == 1),
                Stream.of(queue, lane.partition(), lane.number(), Arguments.pair(from.runAt(), from.id()), limit)
                        .filter(Objects::nonNull)
                        .toArray());
    }

    /** It also forgets the marks of jobs that have started since. */
    public void markPassedOver(List<Position> jobs) {
        sql.update("{delete from rowcall_passed_over by id} where job_id {in ?}", Sql.ids(sql.numbers(VOID_MARKS)));
        jobs.forEach(job -> sql.insertIfAbsent(
                "insert into {rowcall_passed_over} (job_id, run_at) values (?, ?) {if absent}", job.id(), job.runAt()));
    }

    /** For those of the jobs that are due, and that requests still join. */
    public void markPassedOverIfDue(List<Long> jobs) {
        if (!jobs.isEmpty()) {
            markFound(JOINABLE, Sql.ids(jobs));
        }
    }

    /** For a job that is retried. Its checkpoint or steps are those of its payload, so no later request may give it another. */
    public void markPassedOverIfDebouncedAndStarted(long job) {
        markFound(STARTED_DEBOUNCED, job);
    }

    private void markFound(String query, Object jobs) {
        List<Position> found = sql.query(query, row -> new Position(row.time(1), row.number(2)), jobs);
        if (!found.isEmpty()) {
            markPassedOver(found);
        }
    }
}
