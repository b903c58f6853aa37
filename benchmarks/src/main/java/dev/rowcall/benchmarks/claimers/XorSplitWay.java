package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Each claimer owns the ids whose bytes, combined by XOR, fall to its number. No two ever want the same row. */
final class XorSplitWay implements Claiming {
    private final Seat seat;
    private final String share;

    XorSplitWay(Seat seat) {
        this.seat = seat;
        this.share = IntStream.range(0, Long.BYTES)
                .mapToObj(place -> "(id >> " + Byte.SIZE * place + ")")
                .collect(Collectors.joining(" # ", "(((", ") & 255) % " + seat.claimers() + ")"));
        seat.database()
                .inOwnTransaction(tx -> tx.sql()
                        .update("create index if not exists shares on rowcall_job (" + share
                                + ", queue, partition_key, priority, run_at, id) where status = 'READY'"));
    }

    @Override
    public Claim claim(ClaimRequest request) {
        return Seat.claimOf(
                request,
                seat.database()
                        .inEngineTransaction(
                                tx -> seat.takeFirst(tx, request, "and " + share + " = " + seat.number())));
    }
}
