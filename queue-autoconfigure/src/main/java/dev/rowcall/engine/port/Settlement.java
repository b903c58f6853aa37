package dev.rowcall.engine.port;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One outcome for some rows of one claim.
 *
 * @param linked those of the rows that other jobs may be waiting for
 */
public record Settlement(String queue, long leaseId, Outcome outcome, List<Long> ids, List<LinkedJob> linked) {

    public Settlement(String queue, long leaseId, Outcome outcome, List<Long> ids) {
        this(queue, leaseId, outcome, ids, List.of());
    }

    public @Nullable String result() {
        return outcome instanceof Outcome.Done done ? done.result() : null;
    }

    /** Whether someone may yet read how its rows ended, so that they must not be deleted with their completion. */
    public boolean isAwaited() {
        return result() != null || linked.stream().anyMatch(job -> job.child() || job.workflow());
    }
}
