package dev.rowcall.job;

import java.util.Map;

/** Tells an enqueue which trace it is in, and adds a workflow's steps to their job's. */
@FunctionalInterface
public interface Traces {
    /** The propagation headers of this thread's trace; empty if it is in none. */
    Map<String, String> current();

    /** Begins a span, which is this thread's until it ends. */
    default StepSpan step(String name) {
        return new StepSpan() {};
    }

    /** That of one attempt of a step. */
    interface StepSpan {

        default void failed(Throwable error) {}

        default void end() {}
    }
}
