package dev.rowcall;

import java.util.Map;

/** The attempt that a handler is running. Any thread may read it. */
public interface JobContext {

    /** The job's id, the same on every attempt: a key for making side effects idempotent. */
    long id();

    String queue();

    /** Counts from 1. A run that was lost with its node is repeated under the same number. */
    int attempt();

    int maxAttempts();

    Map<String, String> headers();

    /**
     * Whether the attempt is over: it timed out, its lease was lost, or the node's shutdown grace ended. The handler's
     * thread is interrupted at the same moment. The handler should return soon; its result no longer counts.
     */
    boolean isStopRequested();
}
