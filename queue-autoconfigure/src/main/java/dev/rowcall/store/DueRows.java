package dev.rowcall.store;

import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.ClaimedRow;
import dev.rowcall.engine.Cursor;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the rows for a claim, with one JPA query per lane. */
final class DueRows {

    /**
     * The status is a literal so that a cached plan can use the partial index. The order names the columns that are
     * fixed too, or H2 would not see that its index has it. Selecting values, not entities, keeps the rows out of the
     * persistence context.
     */
    private static final String DUE_ROWS = """
            select r.id, r.runAt, r.attempts, r.recoveries, r.crashes, %s
            from %s r
            where r.queue = :queue and r.lane = :lane and r.status = '%s'
              and (r.runAt, r.id) >= (:fromRunAt, :fromId) and r.runAt <= instant
            order by r.status, %s r.lane, r.runAt, r.id
            """;

    private static final int CONTENT_OFFSET = 5;

    /** Runs the query for up to so many rows, with or without locks. */
    interface Fetch {
        List<Object[]> fetch(TypedQuery<Object[]> query, int limit);
    }

    /** The rows, and where to go on in the lanes whose end was not reached. */
    record Found(List<ClaimedRow> rows, List<Cursor> remaining) {

        long[] ids() {
            return rows.stream().mapToLong(ClaimedRow::id).toArray();
        }
    }

    private final QueueTable table;
    private final String dueRows;

    DueRows(QueueTable table) {
        this.table = table;
        this.dueRows = DUE_ROWS.formatted(
                table.contentSelection(),
                table.entity().getSimpleName(),
                table.statuses().ready(),
                table.columns().hasQueueColumn() ? "r.queue," : "");
    }

    Found find(Tx tx, ClaimRequest request, Fetch fetch) {
        List<ClaimedRow> rows = new ArrayList<>();
        List<Cursor> remaining = new ArrayList<>();
        for (Cursor cursor : request.cursors()) {
            if (rows.size() == request.limit()) {
                remaining.add(cursor);
                continue;
            }
            QueueTable.Lane lane = table.open(tx, cursor.lane()).orElse(null);
            if (lane == null) {
                continue;
            }
            for (Object[] values : fetch.fetch(query(tx, request, cursor), request.limit() - rows.size())) {
                rows.add(row(request.queue(), cursor.lane(), lane, values));
            }
            if (rows.size() == request.limit()) {
                remaining.add(new Cursor(
                        cursor.lane(), rows.get(rows.size() - 1).position().next()));
            }
        }
        return new Found(rows, remaining);
    }

    private TypedQuery<Object[]> query(Tx tx, ClaimRequest request, Cursor cursor) {
        TypedQuery<Object[]> query = tx.jpa()
                .createQuery(dueRows, Object[].class)
                .setParameter("queue", request.queue())
                .setParameter("lane", cursor.lane())
                .setParameter("fromRunAt", cursor.from().runAt())
                .setParameter("fromId", cursor.from().id());
        table.bindContent(query, request.limit());
        return query;
    }

    private static ClaimedRow row(String queue, long laneKey, QueueTable.Lane lane, Object[] values) {
        long id = (Long) values[0];
        Instant runAt = (Instant) values[1];
        return new ClaimedRow(
                id,
                laneKey,
                runAt,
                runAt.isAfter(lane.openSince()) ? runAt : lane.openSince(),
                (Integer) values[2] + 1,
                (Integer) values[3],
                (Integer) values[4],
                lane.content(queue, id, Arrays.asList(values).subList(CONTENT_OFFSET, values.length)));
    }
}
