package dev.rowcall.forward;

import java.time.Duration;
import java.util.List;

/** A topic or an exchange. */
interface Destination {
    /** How long a broker may take to confirm. */
    Duration PATIENCE = Duration.ofSeconds(30);

    /** Returns once the broker has confirmed each message, or it has been told why not. An exception stands for all that were not told. */
    void send(List<Message> messages) throws Exception;

    default void close() {}
}
