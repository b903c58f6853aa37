package dev.rowcall.job;

import dev.rowcall.engine.EngineObserver;
import java.util.List;
import java.util.SortedMap;

/** All of a node's databases: the application's own, and those that it has registered. */
public interface Databases {

    Jobs main();

    /** Whether any has ever been registered. */
    boolean areSeveral();

    /** The one that a call on this thread means. Throws {@link IllegalStateException} if it cannot be told. */
    Jobs current();

    /** It waits for one that is still being opened, and throws if that fails. */
    Jobs named(String name);

    /** In order. */
    List<String> names();

    /** Those that could be opened so far, the main one first. */
    List<Jobs> open();

    /** By name, what keeps registered ones from working. */
    SortedMap<String, List<String>> problems();

    /** Has it hear of every engine, also of those to come. */
    void observe(EngineObserver observer);

    /** One of the public interfaces, with each call sent to its database. */
    <T> T api(Class<T> type);

    /** The same, with all calls sent to one. */
    <T> T api(Class<T> type, String database);
}
