package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Settlement;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Claims in one statement, and completes in a handler's transaction without getting in that transaction's way. */
final class PostgresStatusRepository extends StatusRepository {

    private static final String CLAIM = """
            with claimed as (
                update {table}
                set {status} = 'PROCESSING', {status_date} = {now}, claimed_at = {now}, lease_id = ?, processed_by = ?, attempts = attempts + 1
                where {id} = any(?) and not exists (%s) returning 1
            ), lease as (
                insert into {rowcall_lease} (id, queue, node, expires_at) select ?, ?, ?, {now + ? ms} from claimed limit 1
            )
            select {now} from claimed limit 1
            """;

    /**
     * It gives up on a locked row before the deadlock check could pick the application's transaction. The idle timeout frees the row if
     * the node freezes before its commit. A plan that was made for an empty table would read all of a full one.
     */
    private static final String LIMITS = """
            select set_config('rowcall.lock_timeout', current_setting('lock_timeout'), true), set_config('lock_timeout', '500', true),
                   set_config('enable_seqscan', 'off', true), set_config('idle_in_transaction_session_timeout', '$', true)""";

    private static final String AS_BEFORE =
            ";select set_config('lock_timeout', current_setting('rowcall.lock_timeout'), true), set_config('enable_seqscan', null, true)";

    private static final String UNLESS_SERIALIZABLE = " and current_setting('transaction_isolation') <> 'serializable'";

    /**
     * Under SERIALIZABLE, an update takes a predicate lock on the index page, so the handlers of neighbouring rows would fail each other.
     * An upsert finds the row without one. If the row is gone, one is inserted with no claim time, and rolled back with the handler's writes.
     */
    private static final String UPSERT = """
            insert into {table} as r ({id}, {required}) overriding system value select unnest(?::bigint[]), {blanks}
            on conflict ({id}) do update set {status} = {done}, {status_date} = {now}, lease_id = null, start_marked = false{, done}
            where r.lease_id = ? returning r.claimed_at is not null""" + AS_BEFORE;

    PostgresStatusRepository(Transaction tx, QueueTable table) {
        super(tx, table);
    }

    @Override
    public Optional<Instant> claimLocked(NewLease lease, List<Long> ids, boolean last) {
        if (last) {
            sql.commitWithNext();
        }
        return sql.first(
                table.fill(CLAIM.formatted(lease.unless())),
                row -> row.time(1),
                lease.id(),
                lease.node(),
                Sql.ids(ids),
                lease.queue(),
                lease.id(),
                lease.queue(),
                lease.node(),
                lease.term().toMillis());
    }

    @Override
    public int completeForHandler(Settlement completion, Duration timeout) {
        Write write = write(completion, sql.encoding());
        Object[] values = write.values().toArray();
        String statement = write.statement() + (deletes(completion) ? "" : UNLESS_SERIALIZABLE) + AS_BEFORE;
        if (completion.ids().size() == 1) {
            // With an array of one, it would be planned anew each time.
            statement = statement.replace("{in ?}", "= ?");
            values[values.length - 1] = completion.ids().get(0);
        }
        prepareLastWrites(completion.ids(), timeout);
        int completed = sql.update(table.fill(statement), values);
        if (completed > 0 || deletes(completion)) {
            return completed;
        }
        List<@Nullable Object> arguments = new ArrayList<>(write.values());
        Collections.rotate(arguments, 1);
        prepareLastWrites(completion.ids(), timeout);
        return Collections.frequency(sql.query(table.fill(UPSERT), row -> row.flag(1), arguments.toArray()), true);
    }

    @Override
    public void prepareLastWrites(List<Long> ids, Duration timeout) {
        sql.sendWithNext(LIMITS.replace("$", Long.toString(timeout.toMillis())));
    }
}
