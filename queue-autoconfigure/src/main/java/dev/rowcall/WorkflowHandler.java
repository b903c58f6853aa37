package dev.rowcall;

import org.jspecify.annotations.Nullable;

/** The code of a workflow that is registered through {@link QueueListenerRegistry}. */
@FunctionalInterface
public interface WorkflowHandler<T> {

    /** Returns the result, or null for none. */
    @Nullable
    Object handle(T payload, Workflow flow) throws Exception;
}
