package dev.rowcall.workflow.store;

import dev.rowcall.StepInfo;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A workflow's records in {@code rowcall_step}, as its own runs read and write them. */
public class StepRepository extends Repository {

    private static final String OF_JOB = """
            select name, occurrence, place, kind, step_state, attempts, started_at, due_at, ended_at, child_id, error,
                case when octet_length(value_json) <= ? then value_json end, octet_length(value_json), redo, error_types, winner
            from {rowcall_step by in_order} where job_id = ? and place\s""";

    /** It is followed by {@link #values}. */
    protected static final String INSERT_INTO = """
            insert into {rowcall_step} (step_state, attempts, started_at, due_at, ended_at, child_id, error, value_json, redo, error_types, winner,
                job_id, name, occurrence, place, kind)
            """;

    protected static final String MARK_IF_OWNED =
            "update {rowcall_job by id} set stage = coalesce(stage, 'RUNNING') where id = ? and lease_id = ?";
    protected static final String LOCK_IF_OWNED =
            "select id from {rowcall_job by id} where id = ? and lease_id = ? {for update}";

    private static final String ANY_LEFT =
            "select 1 from {rowcall_step by id} where job_id = ? union all select 1 from {rowcall_workflow} where job_id = ?";
    private static final String INSERT = INSERT_INTO + "values (?" + ", ?".repeat(15) + ")";

    /** A commit that seemed to fail may have recorded the step as done. */
    private static final String UPDATE = """
            update {rowcall_step by id} set step_state = ?, attempts = ?, started_at = ?, due_at = ?, ended_at = ?, child_id = ?, error = ?,
                value_json = ?, redo = ?,
                error_types = ?, winner = ?
            where job_id = ? and name = ? and occurrence = ? and place = ? and kind = ? and step_state <> 'DONE'
            """;

    protected StepRepository(Transaction tx) {
        super(tx);
    }

    public static StepRepository of(Transaction tx) {
        return tx.chainsWrites() ? new PostgresStepRepository(tx) : new StepRepository(tx);
    }

    /** Those from a place on, in their order, with the values of up to so many bytes. */
    public List<Step> from(long job, int place, int largestValue) {
        return sql.query(
                OF_JOB + ">= ? order by {fixed job_id,} place", StepRepository::read, largestValue, job, place);
    }

    /** The same for those at these places, in any order. */
    public List<Step> at(long job, Collection<Step> earlier, int largestValue) {
        List<Long> places = earlier.stream().map(step -> (long) step.place()).toList();
        return places.isEmpty()
                ? List.of()
                : sql.query(OF_JOB + "{in ?}", StepRepository::read, largestValue, job, Sql.ids(places));
    }

    public String value(long job, Step.Key key) {
        return sql.strings(
                        "select value_json from {rowcall_step by id} where job_id = ? and name = ? and occurrence = ?",
                        job,
                        key.name(),
                        key.occurrence())
                .get(0);
    }

    /**
     * Comes before a run's writes. It locks the job, so that it cannot be taken from the claim before they are committed. Returns false
     * if the claim is gone.
     *
     * @param hasRecords if not, the job is marked as having some
     */
    public boolean lockIfOwned(long job, long lease, boolean hasRecords) {
        boolean owned = (hasRecords && sql.passesOverLockedRows())
                ? sql.exists(LOCK_IF_OWNED, job, lease)
                : sql.update(MARK_IF_OWNED, job, lease) == 1;
        if (owned && !hasRecords && sql.exists(ANY_LEFT, job, job)) {
            // They are those of an earlier job with this id, from before the table of jobs was emptied.
            sql.update("{delete from rowcall_step by id} where job_id = ?", job);
            sql.latest().delete("from {rowcall_workflow} where job_id = ?", job);
        }
        return owned;
    }

    /** {@link #lockIfOwned} and {@link #save} for one new record, as most steps have. It must be the transaction's last statement. */
    public boolean addIfOwned(long job, long lease, boolean hasRecords, Step step) {
        return lockIfOwned(job, lease, hasRecords) && save(job, List.of(step), List.of());
    }

    /** Returns false if one of the changed ones is stored as done. It must be the transaction's last statement. */
    public boolean save(long job, Collection<Step> added, Collection<Step> changed) {
        if (IntStream.of(sql.batch(UPDATE, changed, step -> values(job, step))).anyMatch(count -> count == 0)) {
            return false;
        }
        if (!added.isEmpty()) {
            sql.commitWithNext();
            sql.batch(INSERT, added, step -> values(job, step));
        }
        return true;
    }

    /** Has a race wait again. */
    public void reopen(long job, Step.Key race) {
        sql.update(
                "update {rowcall_step by id} set step_state = 'WAITING', ended_at = null, value_json = null, winner = null where job_id = ? and name = ? and occurrence = ?",
                job,
                race.name(),
                race.occurrence());
    }

    public void adopt(long child, long parent) {
        sql.update("update {rowcall_job by id} set parent_id = ? where id = ?", parent, child);
    }

    public Optional<String> lastError(long job) {
        return sql.first(
                "select last_error from {rowcall_job by id} where id = ? and last_error is not null",
                row -> row.text(1),
                job);
    }

    protected final @Nullable Object[] values(long job, Step step) {
        return new @Nullable Object[] {
            step.state().name(),
            step.attempts(),
            step.startedAt(),
            step.dueAt().orElse(null),
            step.endedAt().orElse(null),
            step.childId().orElse(null),
            step.error().map(sql.encoding()::approximate).orElse(null),
            step.json(),
            step.redo(),
            step.errorTypes().isEmpty() ? null : sql.encoding().approximate(String.join(" ", step.errorTypes())),
            step.winner().orElse(null),
            job,
            step.name(),
            step.occurrence(),
            step.place(),
            step.kind().name()
        };
    }

    private static Step read(ResultRow row) throws SQLException {
        return new Step(
                row.text(1),
                row.integer(2),
                row.integer(3),
                StepInfo.Kind.valueOf(row.text(4)),
                StepInfo.State.valueOf(row.text(5)),
                row.integer(6),
                row.time(7),
                Optional.ofNullable(row.timeOrNull(8)),
                Optional.ofNullable(row.timeOrNull(9)),
                Optional.ofNullable(row.numberOrNull(10)),
                Optional.ofNullable(row.textOrNull(11)),
                row.textOrNull(12),
                row.integer(13),
                row.flag(14),
                row.textOrNull(15) == null ? List.of() : List.of(row.text(15).split(" ", -1)),
                Optional.ofNullable(row.textOrNull(16)));
    }
}
