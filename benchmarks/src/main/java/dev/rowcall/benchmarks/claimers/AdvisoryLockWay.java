package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;

/** Claimers take turns at the fetch, under a lock that ends with its transaction. Their workers run in parallel. */
record AdvisoryLockWay(Seat seat) implements Claiming {
    @Override
    public Claim claim(ClaimRequest request) {
        return Seat.claimOf(request, seat.database().inEngineTransaction(tx -> {
            tx.sql().execute("select pg_advisory_xact_lock(1)");
            return seat.takeFirst(tx, request, "");
        }));
    }
}
