package dev.rowcall.engine.port;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Keeps a queue's rows from running while they would only fail. Apart from {@link #claim}, its methods run on workers and never throw. */
public interface Breaker {

    Breaker NONE = new Breaker() {};

    /** Asks the store for as much of the request as may run. */
    default Claim claim(ClaimRequest request, Function<ClaimRequest, Claim> store) {
        return store.apply(request);
    }

    /** Whether a row that is already under this lease may still start. */
    default boolean admits(Lane lane, long leaseId) {
        return true;
    }

    default void succeeded(Lane lane) {}

    /** Counts a failure that is to be retried. If it spends no attempt, this returns how long its row should wait. */
    default Optional<Duration> failed(Lane lane, long leaseId, Throwable error) {
        return Optional.empty();
    }
}
