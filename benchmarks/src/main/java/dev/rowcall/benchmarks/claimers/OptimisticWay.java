package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.store.queue.ClaimRepository;
import dev.rowcall.store.queue.Gates;
import dev.rowcall.store.queue.NewLease;
import java.util.Optional;

/** The library's claim for databases without SKIP LOCKED. */
record OptimisticWay(Seat seat) implements Claiming {

    @Override
    public Claim claim(ClaimRequest request) {
        Optional<Claim> claim = seat.unlessConflict(() -> seat.database()
                .inEngineTransaction(tx -> new ClaimRepository(tx, seat.store().table())
                        .claimOptimistically(request, Gates.OPEN, NewLease.of(request, seat.settings(), Gates.OPEN))
                        .orElseThrow()));
        // It asks for a pause when it has lost a row.
        claim.filter(made -> !made.pause().isZero())
                .ifPresent(lost -> seat.conflicts().increment());
        return claim.orElseGet(() -> Seat.retrySoon(request));
    }
}
