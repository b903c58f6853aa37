package dev.rowcall.store;

import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.ClaimedRow;
import dev.rowcall.engine.Cursor;
import dev.rowcall.store.jdbc.Sql;
import jakarta.persistence.LockModeType;
import jakarta.persistence.TypedQuery;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.hibernate.Timeouts;
import org.hibernate.jpa.SpecHints;

/** Finds a table's due rows with a JPA query, and puts them under a new lease, so that no two claims get the same one. */
public final class ClaimRepository {

    /**
     * The status is a literal so that a cached plan can use the partial index. Selecting values, not entities,
     * keeps the rows out of the persistence context.
     */
    private static final String DUE = """
            select r.id, r.runAt, r.attempts, r.recoveries, r.crashes, {content}
            from {entity} r
            where r.queue = :queue and r.lane = :lane and r.status = {ready}
              and {(r.runAt, r.id) >= (:fromRunAt, :fromId)} and r.runAt <= cast(sql('{now}') as OffsetDateTime)
            order by {fixed r.status, {r.queue,} r.lane,} r.runAt, r.id
            """;

    private static final int CONTENT_OFFSET = 5;

    private static final String UNDER_LEASE =
            "select {id}, run_at, attempts, recoveries, crashes from {table} where lease_id = ? and {status} = 'PROCESSING'";
    private static final int LONGEST_PAUSE_MICROS = 5_000;

    private final Transaction tx;
    private final Sql sql;
    private final QueueTable table;

    ClaimRepository(Transaction tx, QueueTable table) {
        this.tx = tx;
        this.sql = tx.sql();
        this.table = table;
    }

    /**
     * Locks the rows and passes over locked ones, wherever the database can. Empty if it found rows, but the queue is paused.
     *
     * @param last whether the transaction does nothing after this
     */
    public Optional<Claim> claim(ClaimRequest request, NewLease lease, boolean last) {
        return sql.passesOverLockedRows()
                ? take(request, true, ids -> tx.statuses(table).claimLocked(lease, ids, last))
                : claimOptimistically(request, lease);
    }

    /** Reads the rows without locking them, takes them with a conditional update, and keeps those that it won. */
    public Optional<Claim> claimOptimistically(ClaimRequest request, NewLease lease) {
        return take(request, false, ids -> tx.statuses(table).claimIfDue(lease, ids))
                .map(tried -> tried.rows().isEmpty() ? tried : won(tried, lease));
    }

    private Claim won(Claim tried, NewLease lease) {
        Map<Long, ClaimedRow> rows = new LinkedHashMap<>();
        tried.rows().forEach(row -> rows.put(row.id(), row));
        // Read again, since another node may have run a row and put it back in between.
        List<ClaimedRow> won = sql.query(
                table.fill(UNDER_LEASE),
                now -> {
                    ClaimedRow read = Objects.requireNonNull(rows.get(now.number(1)));
                    return new ClaimedRow(
                            read.id(),
                            read.lane(),
                            now.time(2),
                            read.dueAt(),
                            now.integer(3),
                            now.integer(4),
                            now.integer(5),
                            read.content());
                },
                lease.id());
        won.forEach(row -> rows.put(row.id(), row));
        rows.values().retainAll(Set.copyOf(won));
        // Those who lost would otherwise meet again on the next rows.
        long pause = won.size() == tried.rows().size()
                ? 0
                : ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MICROS);
        return new Claim(
                tried.at(), List.copyOf(rows.values()), tried.remaining(), Duration.of(pause, ChronoUnit.MICROS));
    }

    private Optional<Claim> take(
            ClaimRequest request, boolean locking, Function<List<Long>, Optional<Instant>> putUnderLease) {
        List<ClaimedRow> rows = new ArrayList<>();
        List<Cursor> remaining = new ArrayList<>();
        for (Cursor cursor : request.cursors()) {
            if (rows.size() == request.limit()) {
                remaining.add(cursor);
                continue;
            }
            table.open(tx, request.queue(), cursor.lane())
                    .ifPresent(lane -> due(request, cursor, request.limit() - rows.size(), locking)
                            .forEach(values -> rows.add(row(cursor.lane(), lane, values))));
            if (rows.size() == request.limit()) {
                remaining.add(new Cursor(
                        cursor.lane(), rows.get(rows.size() - 1).position().next()));
            }
        }
        if (rows.isEmpty()) {
            return Optional.of(Claim.nothing(remaining));
        }
        return putUnderLease
                .apply(rows.stream().map(ClaimedRow::id).toList())
                .map(now -> new Claim(now, rows, remaining, Duration.ZERO));
    }

    private List<Object[]> due(ClaimRequest request, Cursor cursor, int limit, boolean locking) {
        TypedQuery<Object[]> query = sql.jpa()
                .createQuery(sql.fill(table.fill(DUE)), Object[].class)
                .setParameter("queue", request.queue())
                .setParameter("lane", cursor.lane())
                .setParameter("fromRunAt", cursor.from().runAt())
                .setParameter("fromId", cursor.from().id())
                .setMaxResults(limit);
        table.bindContent(query, request);
        if (locking) {
            query.setLockMode(LockModeType.PESSIMISTIC_WRITE)
                    .setHint(SpecHints.HINT_SPEC_LOCK_TIMEOUT, Timeouts.SKIP_LOCKED_MILLI);
        }
        return query.getResultList();
    }

    private static ClaimedRow row(long laneKey, QueueTable.OpenLane lane, Object[] values) {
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
