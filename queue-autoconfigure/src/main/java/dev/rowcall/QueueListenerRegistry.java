package dev.rowcall;

/**
 * Registers listeners in code, for queues whose names are known only at run time. They behave as
 * {@link QueueListener} methods do. Any thread may register one, before or after the application has started.
 */
public interface QueueListenerRegistry {

    /** Registers a listener with the default options. */
    default <T> void register(String queue, Class<T> payloadType, JobHandler<T> handler) {
        register(queue, payloadType, ListenerOptions.defaults(), handler);
    }

    /**
     * Registers a listener.
     *
     * @throws IllegalArgumentException if the name is invalid or the queue has a listener already
     */
    <T> void register(String queue, Class<T> payloadType, ListenerOptions options, JobHandler<T> handler);

    /** Registers a listener that returns a result. */
    <T> void registerWithResult(String queue, Class<T> payloadType, ListenerOptions options, ResultHandler<T> handler);

    /** Registers a workflow. Its options cannot be transactional. */
    <T> void registerWorkflow(String queue, Class<T> payloadType, ListenerOptions options, WorkflowHandler<T> handler);

    /** Registers a listener that takes up to so many jobs at a time, as with {@link QueueListener#jobsPerCall()}. */
    <T> void registerBatch(
            String queue, Class<T> payloadType, int jobsPerCall, ListenerOptions options, BatchHandler<T> handler);
}
