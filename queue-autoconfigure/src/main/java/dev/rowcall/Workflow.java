package dev.rowcall;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.springframework.core.ParameterizedTypeReference;

/**
 * Makes a listener's method durable. After a wait, a failure or a crash it runs again from the top, and each step that has finished is
 * answered from its record. So all that has an effect, or can differ from run to run, belongs in a step.
 *
 * <p>Records are matched by name, of up to 200 characters. A name is used once in a workflow, but for that of a signal or a race. Values are stored
 * as payloads are. Call these methods only on the listener's thread, and not inside a step or a transaction. They may end the run by throwing an
 * {@link Error}, and a method that
 * swallows it fails its job.
 */
public interface Workflow {

    /** A step or compensation with no value. */
    @FunctionalInterface
    interface Action {
        void run() throws Exception;
    }

    /** The job that this workflow is. */
    JobContext job();

    /**
     * Runs the work at least once, and never again once its value is recorded. If it throws, the workflow waits and tries it again, as
     * the queue's retry rules say. Each step has those attempts to itself.
     *
     * @return the value as it is read from its record, and null if the work returned null. If that would not be equal to what
     *     the work returned, the job fails with nothing undone
     * @throws StepFailedException once it has failed for good
     */
    default <T> T step(String name, Class<T> type, Callable<? extends T> work) {
        return step(name, ParameterizedTypeReference.<T>forType(type), work);
    }

    /** The same for a generic type, such as a list. */
    default <T> T step(String name, ParameterizedTypeReference<T> type, Callable<? extends T> work) {
        return step(name, type, StepOptions.defaults(), work);
    }

    default void step(String name, Action work) {
        step(name, StepOptions.defaults(), work);
    }

    /** As {@link #step(String, Class, Callable)}, by rules of its own. */
    default <T> T step(String name, Class<T> type, StepOptions options, Callable<? extends T> work) {
        return step(name, ParameterizedTypeReference.<T>forType(type), options, work);
    }

    <T> T step(String name, ParameterizedTypeReference<T> type, StepOptions options, Callable<? extends T> work);

    void step(String name, StepOptions options, Action work);

    /** As {@link #step}, in a transaction on the queue's database that commits the record too. So its writes take effect exactly once. */
    default <T> T transactionalStep(String name, Class<T> type, Callable<? extends T> work) {
        return transactionalStep(name, ParameterizedTypeReference.<T>forType(type), work);
    }

    default <T> T transactionalStep(String name, ParameterizedTypeReference<T> type, Callable<? extends T> work) {
        return step(name, type, StepOptions.defaults().withTransactional(true), work);
    }

    default void transactionalStep(String name, Action work) {
        step(name, StepOptions.defaults().withTransactional(true), work);
    }

    /** A step whose value is the time at which the workflow first came here, by the database's clock. */
    Instant now(String name);

    /** A step whose value is a random id. */
    default UUID randomId(String name) {
        return step(name, UUID.class, UUID::randomUUID);
    }

    /** Inside a step or a compensation: a key that is the same on each of its attempts, and that no other has, in any database. */
    String idempotencyKey();

    /**
     * Has the action run if the workflow later fails for good or is cancelled. Such actions run in reverse order, each as a
     * {@link #step}, before the job ends.
     */
    default void onFailure(String name, Action compensation) {
        onFailure(name, StepOptions.defaults(), compensation);
    }

    /** The same by rules of its own, such as in a transaction. */
    void onFailure(String name, StepOptions options, Action compensation);

    /** Waits, with no worker or connection, until this time has passed since it first came here. */
    void sleep(String name, Duration time);

    /** The same until a time, by the database's clock. */
    void sleepUntil(String name, Instant time);

    /**
     * Takes the next {@linkplain JobQueue#signal signal} of this name, and waits for it as {@link #sleep} does. Call it again for the one after.
     *
     * @return empty if none was sent within the timeout
     */
    default <T> Optional<T> awaitSignal(String name, Class<T> type, Duration timeout) {
        return awaitSignal(name, ParameterizedTypeReference.<T>forType(type), timeout);
    }

    <T> Optional<T> awaitSignal(String name, ParameterizedTypeReference<T> type, Duration timeout);

    /** The same until a time. */
    default <T> Optional<T> awaitSignal(String name, Class<T> type, Instant deadline) {
        return awaitSignal(name, ParameterizedTypeReference.<T>forType(type), deadline);
    }

    <T> Optional<T> awaitSignal(String name, ParameterizedTypeReference<T> type, Instant deadline);

    /**
     * A race: takes the signal that was sent first among those with these names, and leaves the others for later waits.
     *
     * @return empty if none was sent within the timeout
     */
    Optional<Signal> awaitAnySignal(String name, Duration timeout, String... signals);

    /** The same until a time. */
    Optional<Signal> awaitAnySignal(String name, Instant deadline, String... signals);

    /** Enqueues a child with the default options. */
    default ChildJob enqueue(String name, String queue, Object payload) {
        return enqueue(name, queue, payload, JobOptions.defaults());
    }

    /**
     * Enqueues a job exactly once, and does not wait for it. It is cancelled if this workflow is. With no partition in its options, it
     * gets the workflow's. It cannot have a unique key or be debounced.
     */
    ChildJob enqueue(String name, String queue, Object payload, JobOptions options);

    /** A race: returns the one of these children that has ended first, however it did. The others go on. */
    ChildJob awaitAnyChild(String name, Collection<? extends ChildJob> children);

    /**
     * Stores a value that any node can read with {@link JobQueue#state}, in place of the last one. A replay does not store the earlier
     * values again.
     */
    void publishState(Object state);

    /**
     * Ends this round, and never returns. The method begins anew with this payload and no records, under the same id and keys, and with
     * its state and its untaken signals. The round counts as finished: this first waits for its children to end, and forgets its
     * compensations.
     */
    void continueWith(Object payload);
}
