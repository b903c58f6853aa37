package dev.rowcall;

import org.springframework.core.ParameterizedTypeReference;

/** The signal that has won a race. */
public interface Signal {
    String name();

    /**
     * Read it before the next call of the {@link Workflow}. If it cannot be read, it is then kept aside, and the race goes on. Later, that
     * would fail the job.
     */
    default <T> T payload(Class<T> type) {
        return payload(ParameterizedTypeReference.<T>forType(type));
    }

    <T> T payload(ParameterizedTypeReference<T> type);
}
