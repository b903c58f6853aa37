package dev.rowcall.engine;

import java.util.Map;

/** Carries a trace from an enqueue to its handler. */
public interface Traces {
    Traces NONE = new Traces() {};

    /** The propagation headers of this thread's trace; empty if it is in none. */
    default Map<String, String> current() {
        return Map.of();
    }

    /** A handler that runs each call in a span. */
    default Handler around(Handler handler) {
        return handler;
    }
}
