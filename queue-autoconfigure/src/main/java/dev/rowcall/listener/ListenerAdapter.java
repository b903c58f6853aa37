package dev.rowcall.listener;

import dev.rowcall.engine.Handler;
import dev.rowcall.engine.port.Breaker;
import dev.rowcall.engine.port.Pace;
import dev.rowcall.settings.QueueProperties;
import java.util.List;
import java.util.Optional;

/** Lets a feature have a say in each listener that is registered. A feature of each database has it there, and a bean once. */
public interface ListenerAdapter {

    /** Throws {@link IllegalArgumentException} if the listener does not fit. */
    default void check(Listener listener) {}

    /** Empty unless the method has an annotation of this feature, with other parameters than a queue listener's. It too may throw. */
    default Optional<Binding> bind(ListenerMethod method) {
        return Optional.empty();
    }

    /** Returns what the engine is to call in place of the listener's handler. */
    default Handler wrap(Listener listener, Handler handler) {
        return handler;
    }

    /** Comes before the engine gets the queue. The first source that has a setting decides it. */
    default void registered(String queue, List<QueueProperties> settings) {}

    default Optional<Breaker> breaker(String queue, List<QueueProperties> settings) {
        return Optional.empty();
    }

    /** Only the main database is asked, and its answer holds for all. */
    default Optional<Pace> pace(String queue, List<QueueProperties> settings) {
        return Optional.empty();
    }

    /** Follows the registration of an annotated method. It too may throw. */
    default void annotated(Listener listener, ListenerMethod method) {}

    /** The application has had every chance to register its listeners. */
    default void beforeStart() {}
}
