package dev.rowcall.workflow.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.util.List;

/** Turns a cancelled workflow back into one that waits for its children, and then runs once more to undo its steps. */
public final class WorkflowStatusRepository extends Repository {

    /** One that was behind other jobs of its order key stays there. */
    private static final String UNDO_FIRST = """
            update {rowcall_job by id} set status = 'WAITING', wait_reason = coalesce(wait_reason, 'WORKFLOW'),
                stage = 'CANCELLING', stop_requested = false, attempts = 0, crashes = 0, expiry_ms = null
            where id {in ?}
            """;

    public WorkflowStatusRepository(Transaction tx) {
        super(tx);
    }

    /** For jobs that this transaction may have made CANCELLED. Returns those that it had. */
    public List<Long> undoFirstIfCancelled(List<Long> ids) {
        List<Long> cancelled = ids.isEmpty()
                ? ids
                : sql.numbers(
                        "select id from {rowcall_job by id} where id {in ?} and concat(status, '') = 'CANCELLED' and stage = 'RUNNING'",
                        Sql.ids(ids));
        if (!cancelled.isEmpty()) {
            sql.update(UNDO_FIRST, Sql.ids(cancelled));
            new WaitRepository(tx).waitForAllChildren(cancelled);
        }
        return cancelled;
    }
}
