package dev.rowcall.job.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.queue.StatusRepository;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** The changes of a status that come from outside a claim, which only jobs have. */
public final class JobStatusRepository extends Repository {

    /** A workflow that is being undone cannot be cancelled. */
    private static final String CANCEL = """
            update {rowcall_job by id} set stop_requested = true, key_released = true,
                status_date = least({now}, case when status = 'PROCESSING' then status_date else {status_date + a century} end),
                status = case when status = 'PROCESSING' then status else 'CANCELLED' end
            where id {in ?} and concat(status, '') in ('WAITING', 'READY', 'PROCESSING') and coalesce(stage, 'RUNNING') = 'RUNNING'
            """;

    private static final String CANCEL_FAILED = """
            update {rowcall_job by id} set status = 'CANCELLED', status_date = {now}, key_released = true, wait_reason = ?, turn = coalesce({? as bigint}, turn)
            where id = ? and concat(status, '') = 'FAILED'
            """;

    /** With no claim time, it holds a unique key of either scope again. */
    private static final String REVIVE = """
            update {rowcall_job by id} set status = ?, wait_reason = ?, turn = coalesce({? as bigint}, turn), status_date = {now}, run_at = {now},
                attempts = 0, crashes = 0, stop_requested = false, key_released = false, claimed_at = null, expiry_ms = null
            where id {in ?} and concat(status, '') in ('FAILED', 'CANCELLED')
            """;

    private static final String PROMOTE = """
            update {rowcall_job by id} set status = 'READY', status_date = {now}, wait_reason = null%s
            where id {in ?} and concat(status, '') = 'WAITING' and wait_reason = ?
            """;

    /** A workflow's run time belongs to its wait. */
    private static final String RESCHEDULE = """
            update {rowcall_job by id} set run_at = ?
            where id {in ?} and concat(status, '') in ('WAITING', 'READY') and coalesce(wait_reason, 'NONE') <> 'WORKFLOW'
            """;

    private static final String EXPIRE = """
            update {rowcall_job by id} set status = 'CANCELLED', status_date = {now}, last_error = ?
            where id {in ?} and concat(status, '') in ('WAITING', 'READY') and attempts = 0 and recoveries = 0
                and {run_at + expiry_ms ms} <= {now}
            """;

    public JobStatusRepository(Transaction tx) {
        super(tx);
    }

    /** A claimed job is only marked. Whatever would then make it wait makes it CANCELLED. Returns how many it changed. */
    public int cancelIfUnfinished(List<Long> ids) {
        return sql.update(CANCEL, Sql.ids(new JobRepository(tx).existing(ids)));
    }

    /** The place is for a workflow, which runs once more. */
    public boolean cancelIfFailed(long id, Place place) {
        return sql.update(CANCEL_FAILED, place.reason(), place.turn(), id) == 1;
    }

    /** With no turn, it keeps its own. Throws a DuplicateKeyException if another job holds its unique key. */
    public int reviveIfEnded(List<Long> ids, Place place) {
        new AttemptRepository(tx).recordRetry(ids);
        return sql.update(REVIVE, place.status(), place.reason(), place.turn(), Sql.ids(ids));
    }

    /** Returns whether any was. */
    public boolean expireIfOverdue(Collection<Long> ids) {
        return !ids.isEmpty() && sql.update(EXPIRE, StatusRepository.EXPIRED, Sql.ids(ids)) > 0;
    }

    /** Makes those jobs READY that wait for this reason. Returns whether any did. */
    public boolean promote(Collection<Long> ids, Place.WaitReason reason) {
        String runAt = switch (reason) {
            // It keeps its place.
            case ORDER_KEY -> "";
            case GROUP -> ", run_at = greatest(run_at, {now})";
            case WORKFLOW -> ", run_at = {now}";
        };
        return !ids.isEmpty() && sql.update(PROMOTE.formatted(runAt), Sql.ids(ids), reason.name()) > 0;
    }

    /** Returns how many of the jobs were waiting. */
    public int rescheduleIfWaiting(List<Long> ids, Instant runAt) {
        return sql.update(RESCHEDULE, runAt, Sql.ids(new JobRepository(tx).existing(ids)));
    }
}
