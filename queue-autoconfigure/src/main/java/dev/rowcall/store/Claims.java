package dev.rowcall.store;

import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.Cursor;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.Row;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Claims rows: a locking JPA query per lane, then one update for all of them. */
final class Claims {

    /**
     * The status is a literal so that a cached plan can use the partial index. Selecting values, not entities, keeps
     * the rows out of the persistence context.
     */
    private static final String DUE_ROWS = """
            select r.id, r.runAt, r.attempts, r.recoveries, r.crashes, %s
            from %s r
            where r.queue = :queue and r.lane = :lane and r.status = '%s'
              and (r.runAt, r.id) >= (:fromRunAt, :fromId) and r.runAt <= instant
            order by r.runAt, r.id
            """;

    private static final int CONTENT_OFFSET = 5;

    private final Database database;
    private final QueueTable table;
    private final EngineSettings settings;
    private final String dueRows;

    Claims(Database database, QueueTable table, EngineSettings settings) {
        this.database = database;
        this.table = table;
        this.settings = settings;
        this.dueRows = DUE_ROWS.formatted(
                table.contentSelection(),
                table.entity().getSimpleName(),
                table.statuses().ready());
    }

    Claim claim(ClaimRequest request) {
        return database.inEngineTransaction(tx -> {
            List<Row> rows = new ArrayList<>();
            List<Cursor> remaining = new ArrayList<>();
            for (Cursor cursor : request.cursors()) {
                if (rows.size() == request.limit()) {
                    remaining.add(cursor);
                    continue;
                }
                rows.addAll(lockDueRows(tx, request, cursor, request.limit() - rows.size()));
                if (rows.size() == request.limit()) {
                    remaining.add(new Cursor(
                            cursor.lane(), rows.get(rows.size() - 1).position().next()));
                }
            }
            if (rows.isEmpty()) {
                return Claim.nothing(remaining);
            }
            Dialect.NewLease lease =
                    new Dialect.NewLease(request.leaseId(), request.queue(), settings.node(), settings.lease());
            Dialect.Taken taken = database.dialect()
                    .take(tx, table, lease, rows.stream().map(Row::id).toList());
            rows.removeIf(row -> !taken.won().test(row.id()));
            return new Claim(taken.at(), rows, remaining);
        });
    }

    private List<Row> lockDueRows(Tx tx, ClaimRequest request, Cursor cursor, int limit) {
        QueueTable.Lane lane = table.open(tx, cursor.lane()).orElse(null);
        if (lane == null) {
            return List.of();
        }
        TypedQuery<Object[]> query = tx.jpa()
                .createQuery(dueRows, Object[].class)
                .setParameter("queue", request.queue())
                .setParameter("lane", cursor.lane())
                .setParameter("fromRunAt", cursor.from().runAt())
                .setParameter("fromId", cursor.from().id());
        table.bindContent(query, request.limit());
        return SkipLocked.lock(query, limit).stream()
                .map(values -> row(cursor.lane(), lane, values))
                .toList();
    }

    private static Row row(long laneKey, QueueTable.Lane lane, Object[] values) {
        long id = (Long) values[0];
        Instant runAt = (Instant) values[1];
        return new Row(
                id,
                laneKey,
                runAt,
                runAt.isAfter(lane.openSince()) ? runAt : lane.openSince(),
                (Integer) values[2] + 1,
                (Integer) values[3],
                (Integer) values[4],
                lane.content(id, Arrays.asList(values).subList(CONTENT_OFFSET, values.length)));
    }
}
