package dev.rowcall;

import org.springframework.core.ParameterizedTypeReference;

/** A job that a {@link Workflow} has enqueued. Its outcome is kept with the workflow, whatever becomes of the job. */
public interface ChildJob {

    long id();

    /**
     * Waits, with no worker or connection, until the child has ended, and returns its result.
     *
     * @throws JobResultException if it is {@code FAILED} or {@code CANCELLED}, was deleted, or has no result
     */
    default <T> T await(Class<T> type) {
        return await(ParameterizedTypeReference.<T>forType(type));
    }

    /** The same for a generic type, such as a list. */
    <T> T await(ParameterizedTypeReference<T> type);

    /** The same for a child that need not have a result. */
    void await();
}
