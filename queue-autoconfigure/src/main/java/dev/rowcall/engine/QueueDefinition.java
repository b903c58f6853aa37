package dev.rowcall.engine;

import dev.rowcall.engine.port.Breaker;
import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.engine.port.Pace;
import dev.rowcall.engine.port.QueueStore;

/**
 * A queue that this node works on in one database.
 *
 * @param settleEach whether a worker waits for each outcome's commit, so that a crash repeats one row per worker
 */
public record QueueDefinition(
        String name,
        QueueSettings settings,
        QueueStore store,
        boolean settleEach,
        Handler handler,
        Breaker breaker,
        DatabaseRef database,
        Pace pace) {

    public QueueDefinition(String name, QueueSettings settings, QueueStore store, boolean settleEach, Handler handler) {
        this(name, settings, store, settleEach, handler, Breaker.NONE, DatabaseRef.MAIN, Pace.NONE);
    }
}
