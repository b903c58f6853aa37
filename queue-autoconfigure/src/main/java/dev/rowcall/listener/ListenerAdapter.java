package dev.rowcall.listener;

import dev.rowcall.engine.Handler;

/** Lets a feature that brings a queue of its own have a say in each listener that is registered. */
public interface ListenerAdapter {

    /** Throws {@link IllegalArgumentException} if the listener does not fit. */
    void check(Listener listener);

    /** Returns what the engine is to call in place of the listener's handler. */
    default Handler wrap(Listener listener, Handler handler) {
        return handler;
    }
}
