package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import java.util.List;

/** Reserves the first row with FOR UPDATE under SERIALIZABLE, marks it, and tries again soon after a conflict. */
record SerializableRowWay(Seat seat) implements Claiming {
    @Override
    public Claim claim(ClaimRequest request) {
        return seat.serializable(tx -> tx.sql()
                        .first("select id" + Seat.DUE + Seat.IN_ORDER + "limit 1 for update", row -> row.number(1))
                        .map(id -> seat.take(tx, request, "id = ?", id))
                        .orElse(List.of()))
                .map(rows -> Seat.claimOf(request, rows))
                .orElseGet(() -> Seat.retrySoon(request));
    }
}
