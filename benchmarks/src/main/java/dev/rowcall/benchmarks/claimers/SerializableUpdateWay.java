package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** One UPDATE over a limited subquery under SERIALIZABLE. After a conflict it looks further down the queue. */
final class SerializableUpdateWay implements Claiming {
    private static final String SOME = "id = any(array(select id" + Seat.DUE + Seat.IN_ORDER + "limit ? offset ?))";

    private final Seat seat;
    private int offset;

    SerializableUpdateWay(Seat seat) {
        this.seat = seat;
    }

    @Override
    public Claim claim(ClaimRequest request) {
        int tried = offset;
        Optional<List<ClaimedRow>> rows = seat.serializable(tx -> seat.take(tx, request, SOME, request.limit(), tried));
        offset = rows.isPresent()
                ? 0
                : request.limit() * (1 + ThreadLocalRandom.current().nextInt(seat.claimers()));
        return rows.filter(found -> !found.isEmpty() || tried == 0)
                .map(found -> Seat.claimOf(request, found))
                .orElseGet(() -> Claim.nothing(request.cursors()));
    }
}
