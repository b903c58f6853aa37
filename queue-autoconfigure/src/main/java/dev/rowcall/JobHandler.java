package dev.rowcall;

/** The code of a listener that is registered through {@link QueueListenerRegistry}. */
@FunctionalInterface
public interface JobHandler<T> {

    /** Runs one attempt on a worker thread. Returning completes the job; throwing fails the attempt. */
    void handle(T payload, JobContext job) throws Exception;
}
