package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What parked workflows wait for. Such a job is READY with a later run time, and has the name of its wait in {@code waits_for}. To wake
 * it is to bring that time forward.
 */
public final class WaitRepository extends Repository {

    /** In place of a name: a cancelled workflow waits for the end of all its children. */
    public static final String ALL_CHILDREN = "";

    private static final String PARKED = """
            select j.id, j.waits_for, j.wake_after,
                (select 1 from {rowcall_signal s by of_job} where s.job_id = j.id and s.name = j.waits_for and s.error is null and (
                     select kind from {rowcall_step w by id} where w.job_id = j.id and w.name = j.waits_for and w.occurrence = 1) = 'SIGNAL'
                 limit 1),
                (select 1 from {rowcall_step c by id} where c.job_id = j.id and c.name = j.waits_for and c.occurrence = 1
                 and c.child_id is not null and c.ended_at is not null),
                (select 1 from {rowcall_step o by open_children} where o.job_id = j.id and o.kind = 'CHILD' and o.step_state = 'WAITING' limit 1)
            from {rowcall_job j by id} where j.id {in ?} and concat(j.status, '') = 'READY' and j.waits_for is not null
            """;

    private static final String ENDED_CHILDREN = """
            select s.child_id, s.job_id, coalesce(j.status, 'FAILED'), case when j.id is null then 1 else 0 end
            from {rowcall_step s by of_child} left join {rowcall_job} j on j.id = s.child_id
            where s.child_id {in ?} and concat(s.step_state, '') = 'WAITING'
              and (j.id is null or concat(j.status, '') in ('DONE', 'FAILED', 'CANCELLED'))
            """;

    private static final String COPY_OUTCOME = """
            update {rowcall_step by of_child} set step_state = ?, ended_at = {now},
                value_json = (select result_json from {rowcall_job} where id = ?),
                error = coalesce({? as varchar(2000)}, (select left(last_error, 2000) from {rowcall_job} where id = ? and status <> 'DONE'))
            where child_id = ? and concat(step_state, '') = 'WAITING'
            """;

    private static final String TO_CANCEL = """
            select j.id from {rowcall_step s by open_children} join {rowcall_job} j on j.id = s.child_id
            where s.job_id {in ?} and s.kind = 'CHILD' and s.step_state = 'WAITING' and not j.cancel_requested
              and concat(j.status, '') in ('WAITING', 'READY', 'PROCESSING') and coalesce(j.stage, 'RUNNING') = 'RUNNING'
            limit ?
            """;

    private static final String ENDED_WORKFLOWS = """
            select j.id from {rowcall_step s by id} join {rowcall_job} j on j.id = s.child_id
            where s.job_id {in ?} and j.stage is not null and concat(j.status, '') in ('DONE', 'FAILED', 'CANCELLED')
            """;

    /** The error in the record of a child that is gone. */
    public static final String DELETED = "It was deleted before its outcome was known";

    /**
     * A parked workflow, and what has happened.
     *
     * @param wakeAfter it is not woken before this while it has open children
     */
    public record Parked(
            long id,
            String waitsFor,
            Instant wakeAfter,
            boolean signalled,
            boolean childEnded,
            boolean hasOpenChildren) {}

    /** A child whose end is not in its parent's records yet. */
    public record EndedChild(long id, long parent, String status, boolean deleted) {}

    public WaitRepository(Transaction tx) {
        super(tx);
    }

    /** Those of the jobs that are parked. */
    public List<Parked> parked(Collection<Long> jobs) {
        return sql.query(
                PARKED,
                row -> new Parked(
                        row.number(1),
                        row.text(2),
                        row.time(3),
                        row.integer(4) == 1,
                        row.integer(5) == 1,
                        row.integer(6) == 1),
                Sql.ids(jobs));
    }

    /** Those of the jobs that are. */
    public List<EndedChild> endedChildren(Collection<Long> jobs) {
        return sql.query(
                ENDED_CHILDREN,
                row -> new EndedChild(row.number(1), row.number(2), row.text(3).strip(), row.integer(4) == 1),
                Sql.ids(jobs));
    }

    public void copyOutcomes(List<EndedChild> children) {
        sql.batch(COPY_OUTCOME, children, child -> new @Nullable Object[] {
            child.status(), child.id(), child.deleted() ? DELETED : null, child.id(), child.id()
        });
    }

    /** Some of the jobs' children that have not ended and have not been cancelled. */
    public List<Long> childrenToCancel(List<Long> parents, int limit) {
        return sql.numbers(TO_CANCEL, Sql.ids(parents), limit);
    }

    /** Those of the jobs' children that have ended, and may have left children of their own. */
    public List<Long> endedWorkflowsAmongChildren(List<Long> parents) {
        return sql.numbers(ENDED_WORKFLOWS, Sql.ids(parents));
    }

    public void wake(List<Parked> jobs) {
        sql.batch(
                "update {rowcall_job by id} set run_at = least(run_at, {now}), waits_for = null where id = ? and waits_for = ?",
                jobs,
                job -> new Object[] {job.id(), job.waitsFor()});
    }

    public void wakeWhenAllowed(List<Parked> jobs) {
        sql.batch(
                "update {rowcall_job by id} set run_at = greatest(wake_after, {now}) where id = ? and waits_for = ? and run_at > greatest(wake_after, {now})",
                jobs,
                job -> new Object[] {job.id(), job.waitsFor()});
    }
}
