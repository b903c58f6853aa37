package dev.rowcall.engine;

import java.util.Map;

/** Tells an enqueue which trace it is in. */
@FunctionalInterface
public interface Traces {
    /** The propagation headers of this thread's trace; empty if it is in none. */
    Map<String, String> current();
}
