package dev.rowcall.store;

import dev.rowcall.engine.port.Settlement;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Claims in one statement, and completes in a handler's transaction without getting in that transaction's way. */
final class PostgresStatusRepository extends StatusRepository {

    private static final String CLAIM = """
            with lease as (
                insert into {rowcall_lease} (id, queue, node, expires_at) select ?, ?, ?, {now + ? ms}
                where not exists (select from {rowcall_gate} where name = ? and paused)
                returning id
            ), claimed as (
                update {table} set {status} = 'PROCESSING', {status_date} = {now}, claimed_at = {now}, lease_id = ?,
                    processed_by = ?, attempts = attempts + 1
                where {id} = any(?) and exists (select from lease)
            )
            select {now} from lease
            """;

    /**
     * Around a completion. It gives up on a locked row before the deadlock check could pick the application's transaction, and
     * then puts the setting back. The idle timeout frees the row if the node freezes before its commit.
     */
    private static final String WITH_LIMITS = """
            with limits as materialized (
                select current_setting('lock_timeout') as before, set_config('lock_timeout', '500', true)
            ), ended as (%s)
            select count(*) filter (where claimed), set_config('lock_timeout', (select before from limits), true),
                   set_config('idle_in_transaction_session_timeout', ?, true)
            from ended
            """;

    /**
     * The same limits around the usual completion, which costs half as much as the upsert. It leaves a serializable transaction to that.
     */
    private static final String COMPLETE_ONE = """
            update {table} set {status} = {done}, {status_date} = {now}, lease_id = null, start_marked = false
            from (select current_setting('lock_timeout') as before, set_config('lock_timeout', '500', true) offset 0) limits
            where {id} = ? and lease_id = ? and current_setting('transaction_isolation') <> 'serializable'
            returning set_config('lock_timeout', before, true), set_config('idle_in_transaction_session_timeout', ?, true);
            set local enable_seqscan to default
            """;

    private static final String DELETE = WITH_LIMITS.formatted(
            "delete from {table} using limits where {id} = any(?) and lease_id = ? returning true as claimed");

    /**
     * An upsert, because it finds the row without a predicate lock. An UPDATE would take one on the index page, and under
     * SERIALIZABLE the handlers of neighbouring rows would then fail each other. If the row is gone, one is inserted, comes back
     * with no claim time, and is rolled back with the handler's writes.
     */
    private static final String UPSERT = WITH_LIMITS.formatted("""
            insert into {table} as r ({id}, {required}) overriding system value
            select unnest(?::bigint[]), {blanks} from limits
            on conflict ({id}) do update set {status} = {done}, {status_date} = {now}, lease_id = null, start_marked = false %s
            where r.lease_id = ?
            returning r.claimed_at is not null as claimed
            """);

    private static final String COMPLETE = UPSERT.formatted("");
    private static final String COMPLETE_WITH_RESULT = UPSERT.formatted(", result_json = ?");

    PostgresStatusRepository(Transaction tx, QueueTable table) {
        super(tx, table);
    }

    @Override
    public Optional<Instant> claimLocked(NewLease lease, List<Long> ids, boolean last) {
        if (last) {
            sql.commitWithNext();
        }
        return sql.first(
                table.fill(CLAIM),
                row -> row.time(1),
                lease.id(),
                lease.queue(),
                lease.node(),
                lease.term().toMillis(),
                lease.queue(),
                lease.id(),
                lease.node(),
                Sql.ids(ids));
    }

    @Override
    public int completeForHandler(Settlement completion, Duration timeout) {
        String result = completion.result();
        boolean deletes = deletes(completion);
        if (completion.ids().size() == 1 && !deletes && result == null && completeOne(completion, timeout)) {
            return 1;
        }
        return sql.query(
                        table.fill(deletes ? DELETE : result == null ? COMPLETE : COMPLETE_WITH_RESULT),
                        row -> row.integer(1),
                        Stream.of(
                                        Sql.ids(completion.ids()),
                                        result,
                                        completion.leaseId(),
                                        Long.toString(timeout.toMillis()))
                                .filter(Objects::nonNull)
                                .toArray())
                .get(0);
    }

    @Override
    public void prepareLastWrites(List<Long> ids, Duration timeout) {
        sql.sendWithNext(
                "select set_config('enable_seqscan', 'off', true), set_config('lock_timeout', '500', true), set_config('idle_in_transaction_session_timeout', '"
                        + timeout.toMillis() + "', true)");
    }

    /** Its plan is cached, and one that was made for an empty table would read all of a full one. */
    private boolean completeOne(Settlement completion, Duration timeout) {
        sql.sendWithNext("set local enable_seqscan = off");
        return sql.exists(
                table.fill(COMPLETE_ONE),
                completion.ids().get(0),
                completion.leaseId(),
                Long.toString(timeout.toMillis()));
    }
}
