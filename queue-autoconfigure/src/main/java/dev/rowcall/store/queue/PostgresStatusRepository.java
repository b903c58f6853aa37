package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Settlement;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.task.Errors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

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

    /** With the commit in the same round trip, no node can freeze before it. So a lost claim must be an error, which stops that commit. */
    private static final String WITH_ITS_COMMIT = """
            select set_config('lock_timeout', '500', true), set_config('enable_seqscan', 'off', true)""";

    private static final String CLAIM_LOST = "Rowcall has lost the claim, and rolls back";

    private static final String OR_FAIL = """
            returning 1)
            select cast(case count(*) when ? then '0' else '%s' end as integer), set_config('lock_timeout', null, true) from done;commit""".formatted(CLAIM_LOST);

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
        if (!tx.chainsWrites()) {
            return super.claimLocked(lease, ids, last);
        }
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
    public int completeForHandler(Settlement completion, boolean mayCommit) {
        Write write = write(completion, sql.encoding());
        if (mayCommit && tx.chainsWrites() && tx.database().isAtReadCommitted()) {
            return completeAndCommit(alone(write, completion), completion.ids().size());
        }
        prepareLastWrites(completion.ids());
        Write update = alone(write, completion);
        int completed = sql.update(
                table.fill(update.statement() + (deletes(completion) ? "" : UNLESS_SERIALIZABLE) + AS_BEFORE),
                update.values().toArray());
        if (completed > 0 || deletes(completion)) {
            return completed;
        }
        List<@Nullable Object> arguments = new ArrayList<>(write.values());
        Collections.rotate(arguments, 1);
        prepareLastWrites(completion.ids());
        return Collections.frequency(sql.query(table.fill(UPSERT), row -> row.flag(1), arguments.toArray()), true);
    }

    @Override
    public void prepareLastWrites(List<Long> ids) {
        sql.sendWithNext(
                LIMITS.replace("$", Long.toString(tx.database().timeout().toMillis())));
    }

    private int completeAndCommit(Write write, int rows) {
        sql.sendWithNext(WITH_ITS_COMMIT);
        try {
            sql.exists(
                    table.fill("with done as (" + write.statement() + " " + OR_FAIL),
                    Stream.concat(write.values().stream(), Stream.of(rows)).toArray());
            return rows;
        } catch (DataAccessException error) {
            if (Errors.words(error).contains(CLAIM_LOST)) {
                return 0;
            }
            throw error;
        }
    }

    /** With an array of one, it would be planned anew each time. */
    private static Write alone(Write write, Settlement completion) {
        if (completion.ids().size() > 1) {
            return write;
        }
        List<@Nullable Object> values = new ArrayList<>(write.values());
        values.set(values.size() - 1, completion.ids().get(0));
        return new Write(write.statement().replace("{in ?}", "= ?"), values);
    }
}
