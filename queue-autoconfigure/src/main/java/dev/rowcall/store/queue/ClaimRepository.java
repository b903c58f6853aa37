package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** Puts {@link DueRows} under a new lease, so that no two claims get the same one. */
public final class ClaimRepository extends Repository {

    private static final String UNDER_LEASE =
            "select {id}, run_at, attempts, recoveries, crashes from {table} where lease_id = ? and {status} = 'PROCESSING'";
    private static final int LONGEST_PAUSE_MICROS = 5_000;

    private final QueueTable table;

    public ClaimRepository(Transaction tx, QueueTable table) {
        super(tx);
        this.table = table;
    }

    /**
     * Locks the rows and passes over locked ones, wherever the database can. Empty if it found rows, but the queue is paused.
     *
     * @param last whether the transaction does nothing after this
     */
    public Optional<Claim> claim(ClaimRequest request, Gates gates, NewLease lease, boolean last) {
        return sql.passesOverLockedRows()
                ? take(
                        request,
                        gates,
                        true,
                        ids -> StatusRepository.of(tx, table).claimLocked(lease, ids, last))
                : claimOptimistically(request, gates, lease);
    }

    /** Reads the rows without locking them, takes them with a conditional update, and keeps those that it won. */
    public Optional<Claim> claimOptimistically(ClaimRequest request, Gates gates, NewLease lease) {
        return take(request, gates, false, ids -> StatusRepository.of(tx, table).claimIfDue(lease, ids))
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
        return tried.taking(tried.at(), List.copyOf(rows.values()))
                .pausingAtLeast(Duration.of(pause, ChronoUnit.MICROS));
    }

    private Optional<Claim> take(
            ClaimRequest request, Gates gates, boolean locking, Function<List<Long>, Optional<Instant>> putUnderLease) {
        Claim chosen = table.choose(tx, request, new DueRows(tx, table, request, locking), gates);
        Optional<Instant> claimedAt = chosen.rows().isEmpty()
                ? Optional.of(Instant.EPOCH)
                : putUnderLease.apply(chosen.rows().stream().map(ClaimedRow::id).toList());
        return claimedAt.map(at -> chosen.taking(at, chosen.rows()));
    }
}
