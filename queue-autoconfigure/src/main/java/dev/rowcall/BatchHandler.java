package dev.rowcall;

import java.util.List;

/** The code of a batch listener that is registered through {@link QueueListenerRegistry}. */
@FunctionalInterface
public interface BatchHandler<T> {

    /** Runs on a worker thread. Returning completes the jobs; throwing fails the attempt of each. */
    void handle(List<T> payloads, BatchContext batch) throws Exception;
}
