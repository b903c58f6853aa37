package dev.rowcall.engine;

import dev.rowcall.JobFailedEvent;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Position;
import java.util.List;
import java.util.Optional;

/** Hears what the engine does, on the engine's threads. It must return quickly. */
public interface EngineObserver {

    /** This node now has a listener for the queue. */
    default void registered(String queue) {}

    default void claimed(String queue, int rows) {}

    /** A claim went from a row that the poll had found up to a position, and did not get that row. It may be locked. */
    default void passedOver(String queue, Cursor first, Position before) {}

    /** A worker begins with a batch. Returns what it is to run, on the same thread, once the batch has its outcomes. */
    default Optional<Runnable> entering(List<Attempt> batch) {
        return Optional.empty();
    }

    /** A handler has returned or thrown. The wait runs from when the row was due to when the handler started. */
    default void ran(String queue, long waitNanos, long runNanos) {}

    /** This outcome has been committed for so many rows. */
    default void settled(String queue, Outcome outcome, int rows) {}

    /** A row has been committed as FAILED. */
    default void failed(JobFailedEvent failure) {}

    default void recovered(String queue, int rows) {}
}
