package dev.rowcall.benchmarks.claimers;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import java.util.List;

/** One claimer's side of a {@link Way}. */
interface Claiming {
    Claim claim(ClaimRequest request);

    /** Hears of rows that the engine gave back unstarted. */
    default void released(List<Long> ids) {}
}
