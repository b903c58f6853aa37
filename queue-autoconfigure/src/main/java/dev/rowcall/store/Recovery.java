package dev.rowcall.store;

import dev.rowcall.engine.Hint;
import dev.rowcall.engine.LeaseStore;
import dev.rowcall.engine.Position;
import jakarta.persistence.Query;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Makes one table's abandoned rows wait again, in their old place and with no attempt spent. */
final class Recovery {

    private static final int ROWS_PER_STATEMENT = 1_000;
    private static final int LEASES_PER_ROUND = 50;

    private static final String ABANDONED = """
            select r.id, r.queue, r.lane, r.runAt from %s r where r.status = 'PROCESSING' and %s
            """;

    private static final String RECOVER = """
            update %s r
            set r.status = trim(case when r.cancelRequested = true then '%s' else '%s' end),
                r.statusDate = instant, r.leaseId = null,
                r.attempts = case when r.leaseId is null then r.attempts else r.attempts - 1 end,
                r.recoveries = r.recoveries + 1,
                r.crashes = r.crashes + case when r.startMarked = true then 1 else 0 end,
                r.startMarked = false
            where r.id in :ids and r.status = 'PROCESSING' and %s
            """;

    private static final String MISSING_LEASES = """
            select distinct r.leaseId from %s r
            where r.status = 'PROCESSING' and r.leaseId is not null
              and not exists (select 1 from RowcallLease l where l.id = r.leaseId)
            """;

    private record Lane(String queue, long key) {}

    private final QueueTable table;
    private final String entity;

    Recovery(QueueTable table) {
        this.table = table;
        this.entity = table.entity().getSimpleName();
    }

    /** A row that its handler's transaction has locked is passed over. If that rolls back, it is an orphan. */
    List<LeaseStore.Recovered> recoverUnder(Tx tx, List<Long> leaseIds) {
        List<LeaseStore.Recovered> recovered = new ArrayList<>();
        int rows = leaseIds.isEmpty() ? 0 : ROWS_PER_STATEMENT;
        while (rows == ROWS_PER_STATEMENT) {
            rows = recover(tx, "r.leaseId in :leases", query -> query.setParameter("leases", leaseIds), recovered);
        }
        return recovered;
    }

    List<LeaseStore.Recovered> recoverOrphans(Tx tx) {
        // Two steps. In one statement, a row claimed anew during it would be checked against the leases of before.
        List<Long> missing = tx.jpa()
                .createQuery(MISSING_LEASES.formatted(entity), Long.class)
                .setMaxResults(LEASES_PER_ROUND)
                .getResultList();
        List<LeaseStore.Recovered> recovered = recoverUnder(tx, missing);
        Instant staleBefore = tx.now().minus(table.staleAfter());
        recover(
                tx,
                "r.leaseId is null and coalesce(r.statusDate, r.runAt) < :staleBefore",
                query -> query.setParameter("staleBefore", staleBefore),
                recovered);
        return recovered;
    }

    private int recover(Tx tx, String condition, Consumer<Query> parameters, List<LeaseStore.Recovered> recovered) {
        TypedQuery<Object[]> find = tx.jpa().createQuery(ABANDONED.formatted(entity, condition), Object[].class);
        parameters.accept(find);
        List<Object[]> rows = tx.lockSkippingLocked(find, ROWS_PER_STATEMENT);
        if (rows.isEmpty()) {
            return 0;
        }
        Query update = tx.jpa()
                .createQuery(RECOVER.formatted(
                        entity, table.statuses().cancelled(), table.statuses().ready(), condition));
        parameters.accept(update);
        if (update.setParameter("ids", rows.stream().map(row -> row[0]).toList())
                        .executeUpdate()
                == 0) {
            // Where the query took no locks, the rows may have been settled since.
            return rows.size();
        }

        Map<Lane, List<Position>> lanes = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> new Lane((String) row[1], (Long) row[2]),
                        Collectors.mapping(row -> new Position((Instant) row[3], (Long) row[0]), Collectors.toList())));
        lanes.forEach((lane, positions) -> recovered.add(new LeaseStore.Recovered(
                Hint.due(lane.queue(), lane.key(), Collections.min(positions)), positions.size())));
        return rows.size();
    }
}
