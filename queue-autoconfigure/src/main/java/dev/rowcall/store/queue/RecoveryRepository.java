package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.util.List;

/**
 * Finds a table's PROCESSING rows that nobody works on. It searches first and locks by id, since on MariaDB a search that locks keeps
 * the rows of live leases locked too.
 */
public final class RecoveryRepository extends Repository {

    static final int ROWS_PER_STATEMENT = 1_000;

    private static final String FIND = "select {id} from {table} where {status} = 'PROCESSING' and ";
    private static final String UNDER_LEASES = "lease_id {in ?}";
    private static final String STALE = "lease_id is null and coalesce({status_date}, run_at) < {now + ? ms}";
    private static final String LOCK = """
            select {queue}, {lane}, run_at, {id}, {partition} from {table by id}
            where {id} {in ?} and concat({status}, '') = 'PROCESSING' and (%s or %s) {skip locked}
            """.formatted(UNDER_LEASES, STALE);
    private static final String MISSING_LEASES = """
            select distinct r.lease_id from {table} r
            where r.{status} = 'PROCESSING' and r.lease_id is not null
              and not exists (select 1 from {rowcall_lease} l where l.id = r.lease_id)
            limit ?
            """;

    private final QueueTable table;

    public RecoveryRepository(Transaction tx, QueueTable table) {
        super(tx);
        this.table = table;
    }

    public List<Long> under(List<Long> leaseIds) {
        return leaseIds.isEmpty() ? List.of() : sql.numbers(table.fill(FIND + UNDER_LEASES), Sql.ids(leaseIds));
    }

    /** Returns some of the rows that another program marked PROCESSING too long ago. */
    public List<Long> stale() {
        return sql.numbers(
                table.fill(FIND + STALE + " limit ?"), -table.staleAfter().toMillis(), ROWS_PER_STATEMENT);
    }

    /** Returns the hints that lead to those rows that are still stale or under these leases, and that no other transaction holds. */
    public List<Hint> lockIfAbandoned(List<Long> ids, List<Long> lostLeases) {
        return sql.query(
                table.fill(LOCK),
                RecoveryRepository::hint,
                Sql.ids(ids),
                Sql.ids(lostLeases),
                -table.staleAfter().toMillis());
    }

    /** Leases that are gone though rows are still under them. */
    List<Long> missingLeases(int limit) {
        return sql.numbers(table.fill(MISSING_LEASES), limit);
    }

    private static Hint hint(ResultRow row) throws SQLException {
        return Hint.due(
                row.text(1), new Lane(row.textOrNull(5), row.number(2)), new Position(row.time(3), row.number(4)));
    }
}
