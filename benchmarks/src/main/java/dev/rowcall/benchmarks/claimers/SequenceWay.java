package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * Draws the ids to work on from a second sequence. An id with no row, below one that has, is taken for an enqueue that
 * rolled back, since waiting for it would stop the claimer for good.
 */
final class SequenceWay implements Claiming {
    private static final String DRAW = """
            select nextval('handout') from generate_series(1, least(?, ? - (select last_value - (not is_called)::int from handout)))
            """;

    private final Seat seat;

    /** Ids that were drawn and are not dealt with: those beyond the newest row, and those that were given back. */
    private final Set<Long> drawn = ConcurrentHashMap.newKeySet();

    SequenceWay(Seat seat) {
        this.seat = seat;
        seat.database().inOwnTransaction(tx -> tx.sql().update("create sequence if not exists handout"));
    }

    @Override
    public Claim claim(ClaimRequest request) {
        return seat.database().inEngineTransaction(tx -> {
            long newest = tx.sql()
                    .first("select id from rowcall_job order by id desc limit 1", row -> row.number(1))
                    .orElse(0L);
            drawn.addAll(tx.sql().query(DRAW, row -> row.number(1), request.limit() - drawn.size(), newest));
            long[] ids = drawn.stream()
                    .filter(id -> id <= newest)
                    .limit(request.limit())
                    .mapToLong(Long::longValue)
                    .toArray();
            List<ClaimedRow> rows = seat.take(tx, request, "id = any(?) and status || '' = 'READY'", (Object) ids);
            tx.afterCommit(() -> LongStream.of(ids).forEach(drawn::remove));
            return rows.isEmpty() && ids.length > 0 ? Claim.nothing(request.cursors()) : Seat.claimOf(request, rows);
        });
    }

    @Override
    public void released(List<Long> ids) {
        drawn.addAll(ids);
    }
}
