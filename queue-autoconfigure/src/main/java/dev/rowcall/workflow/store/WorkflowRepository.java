package dev.rowcall.workflow.store;

import dev.rowcall.store.Dialect;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code rowcall_workflow} says of a workflow apart from its wait. Whoever changes a row there has locked its job. */
public final class WorkflowRepository extends Repository {
    private static final String CREATE = "insert into {rowcall_workflow} (job_id) values (?) {or lock by job_id}";

    /**
     * Where a workflow stands.
     *
     * @param revision rises when records that had ended are changed or deleted
     */
    public record Standing(
            long round, long revision, @Nullable String state) {
        public static final Standing FIRST = new Standing(1, 0, null);
    }

    public WorkflowRepository(Transaction tx) {
        super(tx);
    }

    /** For a job that has a stage. The row of any other is that of an earlier job with its id. */
    public Standing of(long job) {
        return sql.first(
                        "select round_number, revision, state_json from {rowcall_workflow} where job_id = ?",
                        row -> new Standing(row.number(1), row.number(2), row.textOrNull(3)),
                        job)
                .orElse(Standing.FIRST);
    }

    public void revise(long job) {
        create(List.of(job));
        sql.update("update {rowcall_workflow} set revision = revision + 1 where job_id = ?", job);
    }

    /** For those of the jobs that have no row yet. */
    void create(Collection<Long> jobs) {
        if (tx.isOn(Dialect.Family.STANDARD)) {
            jobs.forEach(job -> sql.insertIfAbsent(CREATE, job));
        } else {
            sql.batch(CREATE, jobs, job -> new Object[] {job});
        }
    }
}
