package dev.rowcall.engine;

import dev.rowcall.engine.port.Outcome;
import java.util.List;

/** Runs a batch of attempts, mostly of one, on a worker thread. */
@FunctionalInterface
public interface Handler {

    /** The outcome, or the exception, is that of each attempt that has not been set aside. */
    Outcome handle(List<Attempt> batch) throws Exception;

    /**
     * Attempts go into one call only if this is equal for them. Their headers and their partition decide the tenant or user that
     * it runs as.
     */
    default Object kindOf(Attempt attempt) {
        return List.of(attempt.content().headersAsStored(), attempt.partition());
    }
}
