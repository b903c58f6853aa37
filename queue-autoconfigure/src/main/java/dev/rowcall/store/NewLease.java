package dev.rowcall.store;

import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.EngineSettings;
import java.time.Duration;
import java.time.Instant;

/** The row for {@code rowcall_lease}. */
public record NewLease(long id, String queue, String node, Duration term) {

    public static NewLease of(ClaimRequest request, EngineSettings settings) {
        return new NewLease(request.leaseId(), request.queue(), settings.node(), settings.lease());
    }

    /**
     * Puts those of the rows that are still due under this lease, in standard SQL, and creates it if there are any.
     *
     * @return the time of the claim
     */
    public Instant takeIfDue(Tx tx, QueueTable table, long[] ids) {
        QueueTable.Columns columns = table.columns();
        Instant now = tx.now();
        // The concatenation keeps a planner from preferring the status index to the primary key.
        String take = """
                update %1$s
                set %2$s = 'PROCESSING', %3$s = ?, claimed_at = ?, lease_id = ?, processed_by = ?, attempts = attempts + 1
                where %4$s and %2$s || '' = ? and run_at <= ?
                """.formatted(
                        tx.table(columns.table()), columns.status(), columns.statusDate(), tx.isOneOf(columns.id()));
        if (tx.update(take, now, now, id, node, ids, table.statuses().ready(), now) > 0) {
            tx.update(
                    "insert into %s (id, queue, node, expires_at) values (?, ?, ?, %s)"
                            .formatted(tx.table("rowcall_lease"), tx.dialect().nowPlusMillis()),
                    id,
                    queue,
                    node,
                    term.toMillis());
        }
        return now;
    }
}
