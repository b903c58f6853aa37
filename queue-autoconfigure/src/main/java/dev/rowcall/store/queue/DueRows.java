package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Query;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.hibernate.Timeouts;
import org.hibernate.jpa.SpecHints;

/** Reads due rows for one claim with a JPA query, which locks them and passes over locked ones wherever the database can. */
public final class DueRows {

    /** Selecting values, not entities, keeps the rows out of the persistence context. */
    private static final String DUE = """
            select r.id, r.runAt, r.attempts, r.recoveries, r.crashes, {content}
            from {entity} r
            where r.runAt <= cast(sql({now as a string}) as OffsetDateTime) and\s""";

    /** The status is a literal so that a cached plan can use the partial index. */
    private static final String IN_LANE = DUE + """
            r.queue = :queue and r.lane = :lane and r.status = {ready} {r.no partition} and {(r.runAt, r.id) >= (:fromRunAt, :fromId)}
            order by {fixed r.status, {r.lane key} r.lane,} r.runAt, r.id
            """;

    private static final String BY_ID = DUE + "concat(r.status, '') = {ready} and ";

    private static final String IN_LIST = BY_ID + "r.id in :ids";

    /** Hibernate translates a list anew for each call, and the database then plans it anew. An array spares both. */
    private static final String IN_ARRAY = BY_ID + "cast(sql('? {in ?}', r.id, :ids) as Boolean)";

    private static final int CONTENT_OFFSET = 5;

    private final Transaction tx;
    private final QueueTable table;
    private final ClaimRequest request;
    private final boolean locking;

    DueRows(Transaction tx, QueueTable table, ClaimRequest request, boolean locking) {
        this.tx = tx;
        this.table = table;
        this.request = request;
        this.locking = locking;
    }

    /** Up to so many, from each lane's cursor on. A lane is begun only when the one before it has no more. */
    public Claim inOrder(List<Cursor> cursors, int limit) {
        List<ClaimedRow> rows = new ArrayList<>();
        List<Cursor> remaining = new ArrayList<>();
        for (Cursor cursor : cursors) {
            if (rows.size() == limit) {
                remaining.add(cursor);
                continue;
            }
            rows.addAll(read(
                    cursor.lane().number(),
                    id -> cursor.lane(),
                    IN_LANE,
                    query -> query.setParameter("queue", request.queue())
                            .setParameter("lane", cursor.lane().number())
                            .setParameter("fromRunAt", cursor.from().runAt())
                            .setParameter("fromId", cursor.from().id())
                            .setMaxResults(limit - rows.size())));
            if (rows.size() == limit) {
                remaining.add(new Cursor(
                        cursor.lane(), rows.get(rows.size() - 1).position().next()));
            }
        }
        return Claim.of(rows, remaining);
    }

    /** Returns those of these rows that are still due, in any order. They are in lanes that are always open. */
    public List<ClaimedRow> byId(Map<Long, Lane> rows) {
        boolean asArray = tx.database().dialect().syntax().takesArraysFromJpa();
        return rows.isEmpty()
                ? List.of()
                : read(
                        0,
                        rows::get,
                        asArray ? IN_ARRAY : IN_LIST,
                        query -> query.setParameter("ids", asArray ? Sql.ids(rows.keySet()) : rows.keySet()));
    }

    private List<ClaimedRow> read(
            long lane, Function<Long, Lane> laneOf, String statement, Consumer<Query> parameters) {
        QueueTable.OpenLane open = table.open(tx, request.queue(), lane).orElse(null);
        if (open == null) {
            return List.of();
        }
        TypedQuery<Object[]> query = tx.sql().jpa().createQuery(tx.sql().fill(table.fill(statement)), Object[].class);
        parameters.accept(query);
        table.bindContent(query, request);
        if (locking) {
            query.setLockMode(LockModeType.PESSIMISTIC_WRITE)
                    .setHint(SpecHints.HINT_SPEC_LOCK_TIMEOUT, Timeouts.SKIP_LOCKED_MILLI);
        }
        return query.getResultList().stream()
                .map(values -> row(laneOf.apply((Long) values[0]), open, values))
                .toList();
    }

    private static ClaimedRow row(Lane laneKey, QueueTable.OpenLane lane, Object[] values) {
        Long id = (Long) values[0];
        Instant runAt = (Instant) values[1];
        return new ClaimedRow(
                id,
                laneKey,
                runAt,
                runAt.isAfter(lane.openSince()) ? runAt : lane.openSince(),
                (Integer) values[2] + 1,
                (Integer) values[3],
                (Integer) values[4],
                lane.contents().apply(id, Arrays.asList(values).subList(CONTENT_OFFSET, values.length)));
    }
}
