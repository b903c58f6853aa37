package dev.rowcall.store;

import dev.rowcall.JobStatus;
import dev.rowcall.store.jdbc.Sql;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes of a status that come from outside a claim, which only jobs have. */
public final class JobStatusRepository extends Repository {

    private static final String CANCEL = """
                update {rowcall_job by id} set cancel_requested = true,
                    status_date = case when status = 'PROCESSING' then status_date else {now} end,
                    status = case when status = 'PROCESSING' then status else 'CANCELLED' end
                where id {in ?} and concat(status, '') in ('WAITING', 'READY', 'PROCESSING') and coalesce(stage, 'RUNNING') = 'RUNNING'
                """;

    /** One that was retried and has not been claimed since may be behind other jobs of its order key. */
    private static final String UNDO_FIRST = """
                update {rowcall_job by id} set stage = 'CANCELLING', cancel_requested = false, attempts = 0, crashes = 0, expiry_ms = null,
                    status = trim(case when order_key is not null and claimed_at is null then 'WAITING' else 'READY' end),
                    run_at = case when order_key is not null and claimed_at is null then run_at else ? end, wake_after = ?, waits_for = ?
                where id {in ?} and concat(status, '') = 'CANCELLED' and stage = 'RUNNING'
                """;

    private static final String CANCEL_FAILED =
            "update {rowcall_job by id} set status = 'CANCELLED', status_date = {now} where id = ? and concat(status, '') = 'FAILED'";

    private static final String UNDO_FAILED = """
                update {rowcall_job by id} set status = ?, order_turn = coalesce({? as bigint}, order_turn), status_date = {now}, run_at = {now},
                    stage = 'CANCELLING', cancel_requested = false, attempts = 0, crashes = 0, expiry_ms = null, waits_for = null,
                    unique_scope = case when unique_scope = 'UNFINISHED' then 'STOPPING' else unique_scope end
                where id = ? and concat(status, '') = 'FAILED' and stage = 'RUNNING'
                """;

    /** With no claim time, it holds a unique key of either scope again. */
    private static final String REVIVE = """
                update {rowcall_job by id} set status = ?, order_turn = coalesce({? as bigint}, order_turn), status_date = {now}, run_at = {now}, attempts = 0,
                    crashes = 0, cancel_requested = false, claimed_at = null, expiry_ms = null, waits_for = null,
                    stage = coalesce(retry_stage, stage), retry_stage = null,
                    unique_scope = case when unique_scope = 'STOPPING' then 'UNFINISHED' else unique_scope end
                where id {in ?} and concat(status, '') in ('FAILED', 'CANCELLED') and coalesce(retry_stage, '') <> 'NEVER'
                """;

    /** A follow-up is due from now on. A job with an order key keeps its place. */
    private static final String PROMOTE = """
                update {rowcall_job by id} set status = 'READY', status_date = {now},
                    run_at = case when order_key is null then {now} else run_at end
                where id {in ?} and concat(status, '') = 'WAITING'
                """;

    private static final String EXPIRE = """
                update {rowcall_job by id} set status = 'CANCELLED', status_date = {now}, last_error = ?
                where id {in ?} and concat(status, '') in ('WAITING', 'READY') and attempts = 0 and recoveries = 0
                  and {run_at + expiry_ms ms} <= {now}
                """;

    public JobStatusRepository(Transaction tx) {
        super(tx);
    }

    /** A claimed job is only marked. Whatever would then make it READY makes it CANCELLED. Returns how many it changed. */
    public int cancelIfUnfinished(List<Long> ids) {
        return sql.update(CANCEL, Sql.ids(new JobRepository(tx).existing(ids)));
    }

    /** With no turn, it keeps its own. Throws a DuplicateKeyException if another job holds its unique key. */
    public int reviveIfEnded(List<Long> ids, JobStatus status, @Nullable Long turn) {
        return sql.update(REVIVE, status.name(), turn, Sql.ids(ids));
    }

    /** Has a workflow that failed with nothing undone run once more, as a cancelled one does. With no turn, it keeps its own. */
    public boolean undoIfFailed(long id, JobStatus status, @Nullable Long turn) {
        return sql.update(UNDO_FAILED, status.name(), turn, id) == 1;
    }

    public boolean cancelIfFailed(long id) {
        return sql.update(CANCEL_FAILED, id) == 1;
    }

    /** For jobs that this transaction may have made CANCELLED. A workflow among them first waits for its children, and runs once more. */
    public void undoFirstIfCancelled(Collection<Long> ids) {
        if (!ids.isEmpty()) {
            sql.update(UNDO_FIRST, JobTable.NEVER, JobTable.NEVER, WaitRepository.ALL_CHILDREN, Sql.ids(ids));
        }
    }

    /** Returns whether any was. */
    public boolean expireIfOverdue(Collection<Long> ids) {
        return !ids.isEmpty() && sql.update(EXPIRE, StatusRepository.EXPIRED, Sql.ids(ids)) > 0;
    }

    /** Returns whether any was WAITING. */
    public boolean promoteIfWaiting(Collection<Long> ids) {
        return !ids.isEmpty() && sql.update(PROMOTE, Sql.ids(ids)) > 0;
    }
}
