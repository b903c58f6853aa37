package dev.rowcall.job.store;

import org.jspecify.annotations.Nullable;

/**
 * Where a job that is stored or retried begins.
 *
 * @param waitReason null if it is READY
 * @param turn its place in the line of its order key
 */
public record Place(
        @Nullable WaitReason waitReason, @Nullable Long turn) {

    public static final Place READY = new Place(null, null);

    /** What a WAITING job waits for. */
    public enum WaitReason {
        ORDER_KEY,
        GROUP,
        WORKFLOW
    }

    String status() {
        return waitReason == null ? "READY" : "WAITING";
    }

    @Nullable
    String reason() {
        return waitReason == null ? null : waitReason.name();
    }
}
