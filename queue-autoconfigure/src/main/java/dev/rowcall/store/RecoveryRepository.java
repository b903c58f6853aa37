package dev.rowcall.store;

import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.util.List;

/** Finds a table's PROCESSING rows that nobody works on. It locks what it finds, and passes over what is locked. */
public final class RecoveryRepository {

    static final int ROWS_PER_STATEMENT = 1_000;

    private static final String LOCK =
            "select {queue}, {lane}, run_at, {id} from {table} where {status} = 'PROCESSING' and %s limit "
                    + ROWS_PER_STATEMENT + " {skip locked}";
    private static final String UNDER_LEASES = LOCK.formatted("lease_id {in ?}");
    private static final String STALE =
            LOCK.formatted("lease_id is null and coalesce({status_date}, run_at) < {now + ? ms}");
    private static final String MISSING_LEASES = """
            select distinct r.lease_id from {table} r
            where r.{status} = 'PROCESSING' and r.lease_id is not null
              and not exists (select 1 from {rowcall_lease} l where l.id = r.lease_id)
            limit ?
            """;

    private final Sql sql;
    private final QueueTable table;

    RecoveryRepository(Sql sql, QueueTable table) {
        this.sql = sql;
        this.table = table;
    }

    /** Returns each row as the hint that leads to it. */
    List<Hint> lockUnder(List<Long> leaseIds) {
        return leaseIds.isEmpty()
                ? List.of()
                : sql.query(table.fill(UNDER_LEASES), RecoveryRepository::hint, Sql.ids(leaseIds));
    }

    /** Rows that another program marked PROCESSING too long ago. */
    List<Hint> lockStale() {
        return sql.query(
                table.fill(STALE), RecoveryRepository::hint, -table.staleAfter().toMillis());
    }

    /** Leases that are gone though rows are still under them. */
    List<Long> missingLeases(int limit) {
        return sql.numbers(table.fill(MISSING_LEASES), limit);
    }

    private static Hint hint(ResultRow row) throws SQLException {
        return Hint.due(row.text(1), row.number(2), new Position(row.time(3), row.number(4)));
    }
}
