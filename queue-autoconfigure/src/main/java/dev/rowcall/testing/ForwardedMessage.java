package dev.rowcall.testing;

import java.util.Map;
import java.util.Optional;

/** What a queue with {@code forward-to} sends to its broker for one job. */
public interface ForwardedMessage {
    /** The same each time that the job is sent. */
    String id();

    /** The job's order key. */
    Optional<String> key();

    /** The job's own, those of its trace, and Rowcall's. */
    Map<String, String> headers();

    /** The payload, as JSON. */
    String body();
}
