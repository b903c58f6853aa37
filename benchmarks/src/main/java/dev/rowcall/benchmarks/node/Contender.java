package dev.rowcall.benchmarks.node;

import java.util.List;

/** A queue under test, inside its node's process. Its handlers call {@link Tally#handle}. */
public interface Contender {

    void start() throws Exception;

    void stop() throws Exception;

    /** Enqueues in the contender's fastest way. */
    void enqueue(List<Task> tasks) throws Exception;

    /** Carries out a command that only some workloads give, on these jobs. */
    default void other(String command, List<Task> tasks, int argument) throws Exception {
        throw new IllegalArgumentException(getClass().getSimpleName() + " has no command " + command);
    }
}
