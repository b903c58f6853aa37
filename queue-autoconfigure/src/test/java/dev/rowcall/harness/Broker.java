package dev.rowcall.harness;

import java.util.List;
import java.util.Map;

/** A broker in a process of its own, on loopback. Its data outlasts a kill. */
public interface Broker extends AutoCloseable {
    /** A message as a consumer gets it. */
    record Received(String id, String key, Map<String, String> headers, String body) {}

    /** The bean that an application sends with, as someone would set it up who cares little for confirms. */
    Object template();

    /** Makes a durable topic or queue that takes messages of up to 100 kB, and returns what {@code forward-to} calls it. */
    String create(String name) throws Exception;

    /** All that it has got, as often as it has. */
    List<Received> read(String name) throws Exception;

    int port();

    void kill();

    /** Returns once it takes messages. */
    void start() throws Exception;

    @Override
    default void close() {
        kill();
    }
}
