package dev.rowcall.store;

import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.ClaimedRow;
import dev.rowcall.engine.EngineSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** Reads due rows without locking them, takes them with a conditional update, and keeps those that it won. */
public final class OptimisticClaimer implements Claimer {

    private static final int LONGEST_PAUSE_MICROS = 5_000;

    private final QueueTable table;
    private final EngineSettings settings;
    private final DueRows dueRows;
    private final String won;

    public OptimisticClaimer(QueueTable table, EngineSettings settings) {
        this.table = table;
        this.settings = settings;
        this.dueRows = new DueRows(table);
        this.won = """
                select r.id, r.runAt, r.attempts, r.recoveries, r.crashes from %s r
                where r.leaseId = :lease and r.status = 'PROCESSING'
                """.formatted(table.entity().getSimpleName());
    }

    @Override
    public Claim claim(Tx tx, ClaimRequest request) {
        DueRows.Found candidates = dueRows.find(
                tx, request, (query, limit) -> query.setMaxResults(limit).getResultList());
        if (candidates.rows().isEmpty()) {
            return Claim.nothing(candidates.remaining());
        }
        Instant at = NewLease.of(request, settings).takeIfDue(tx, table, candidates.ids());
        Map<Object, Object[]> taken = tx
                .jpa()
                .createQuery(won, Object[].class)
                .setParameter("lease", request.leaseId())
                .getResultList()
                .stream()
                .collect(Collectors.toMap(values -> values[0], values -> values));
        List<ClaimedRow> rows = new ArrayList<>();
        for (ClaimedRow read : candidates.rows()) {
            // Read again, since another node may have run the row and put it back in between.
            Object[] now = taken.get(read.id());
            if (now != null) {
                rows.add(new ClaimedRow(
                        read.id(),
                        read.lane(),
                        (Instant) now[1],
                        read.dueAt(),
                        (Integer) now[2],
                        (Integer) now[3],
                        (Integer) now[4],
                        read.content()));
            }
        }
        // Those who lost would otherwise meet again on the next rows.
        long pause = rows.size() == candidates.rows().size()
                ? 0
                : ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MICROS);
        return new Claim(at, rows, candidates.remaining(), Duration.of(pause, ChronoUnit.MICROS));
    }
}
