package dev.rowcall.engine.port;

import org.jspecify.annotations.Nullable;

/**
 * What other jobs may be waiting for when a job leaves its claim or ends.
 *
 * @param group the id of its group
 * @param job its own id, if it is a workflow's child, or a workflow that may have more to do
 * @param mayUndo whether it may be a workflow that has just been cancelled
 */
public record Links(
        String queue,
        @Nullable String orderKey,
        @Nullable Long group,
        @Nullable Long job,
        boolean mayUndo) {

    public Links(String queue, @Nullable String orderKey, @Nullable Long group) {
        this(queue, orderKey, group, null, false);
    }

    public static Links ofJob(long id) {
        return new Links("", null, null, id, false);
    }
}
