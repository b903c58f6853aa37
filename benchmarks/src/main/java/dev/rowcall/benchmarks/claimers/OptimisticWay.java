package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.store.OptimisticClaimer;
import java.util.Optional;

/** The library's claim for databases without SKIP LOCKED. */
final class OptimisticWay implements Claiming {
    private final Seat seat;
    private final OptimisticClaimer claimer;

    OptimisticWay(Seat seat) {
        this.seat = seat;
        this.claimer = new OptimisticClaimer(seat.store().table(), seat.settings());
    }

    @Override
    public Claim claim(ClaimRequest request) {
        Optional<Claim> claim =
                seat.unlessConflict(() -> seat.database().inEngineTransaction(tx -> claimer.claim(tx, request)));
        // It asks for a pause when it has lost a row.
        claim.filter(made -> !made.pause().isZero())
                .ifPresent(lost -> seat.conflicts().increment());
        return claim.orElseGet(() -> Seat.retrySoon(request));
    }
}
