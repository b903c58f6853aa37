package dev.rowcall.engine;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.task.Ticker;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What all of a node's queues share.
 *
 * @param announcer tells this node and the others where rows are due
 * @param crashSuspect the one running attempt whose row has been through a crash before
 */
record NodeServices(
        Ticker ticker,
        Consumer<Hint> announcer,
        EngineObserver observer,
        AtomicReference<@Nullable Attempt> crashSuspect) {

    NodeServices(Ticker ticker, Consumer<Hint> announcer, EngineObserver observer) {
        this(ticker, announcer, observer, new AtomicReference<>());
    }
}
