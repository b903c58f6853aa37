package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.store.Transaction;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads twice as many ids as there are workers, and tries them in random order, checking each again under its lock. */
record RandomNowaitWay(Seat seat) implements Claiming {
    private static final String LOCK = "select status = 'READY' from rowcall_job where id = ? for update nowait";

    @Override
    public Claim claim(ClaimRequest request) {
        return seat.database().inEngineTransaction(tx -> {
            List<Long> candidates = tx.sql()
                    .query(
                            "select id" + Seat.DUE + Seat.IN_ORDER + "limit ?",
                            row -> row.number(1),
                            2 * seat.workers());
            Collections.shuffle(candidates);
            long[] locked = candidates.stream()
                    .filter(id -> lock(tx, id))
                    .limit(Math.min(request.limit(), seat.workers() / seat.claimers()))
                    .mapToLong(Long::longValue)
                    .toArray();
            return locked.length == 0 && !candidates.isEmpty()
                    ? Seat.retrySoon(request)
                    : Seat.claimOf(request, seat.take(tx, request, "id = any(?)", (Object) locked));
        });
    }

    private boolean lock(Transaction tx, long id) {
        // A refused lock would end the transaction, so each try needs a savepoint.
        Optional<Boolean> ready = seat.unlessConflict(() -> tx.allOrNothing(
                () -> tx.sql().first(LOCK, row -> row.flag(1), id).orElse(false)));
        ready.filter(still -> !still).ifPresent(taken -> seat.conflicts().increment());
        return ready.orElse(false);
    }
}
