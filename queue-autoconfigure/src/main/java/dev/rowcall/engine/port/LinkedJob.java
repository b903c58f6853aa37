package dev.rowcall.engine.port;

import org.jspecify.annotations.Nullable;

/**
 * A job that others may be waiting for, as it leaves its claim or ends.
 *
 * @param child whether a workflow has enqueued it
 * @param workflow whether it is one that may have to go on, or has signals to hand over
 */
public record LinkedJob(
        String queue,
        long id,
        @Nullable String orderKey,
        @Nullable Long group,
        boolean child,
        boolean workflow,
        Outcome outcome) {

    public LinkedJob after(Outcome other, boolean asWorkflow) {
        return new LinkedJob(queue, id, orderKey, group, child, asWorkflow, other);
    }

    public boolean isDone() {
        return outcome instanceof Outcome.Done;
    }
}
