package dev.rowcall;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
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

    /** As {@link #await(Class)}, but empty if the child has not ended within the timeout. It then goes on, and can be awaited again. */
    default <T> Optional<T> await(Class<T> type, Duration timeout) {
        return await(timeout) ? Optional.ofNullable(await(type)) : Optional.empty();
    }

    /** The same until a time. */
    default <T> Optional<T> await(Class<T> type, Instant deadline) {
        return await(deadline) ? Optional.ofNullable(await(type)) : Optional.empty();
    }

    /** As {@link #await()}, but it returns false if the child has not ended within the timeout. */
    boolean await(Duration timeout);

    boolean await(Instant deadline);

    /** As {@link JobQueue#cancel}, unless it has ended. It does not wait for that end. */
    void cancel();
}
