package dev.rowcall.engine.port;

import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a claimed row holds for its handler. It is decoded on the worker thread, so a bad row fails alone. */
public interface Content {

    /** What the log calls the row. */
    default String kind() {
        return "Job";
    }

    Map<String, String> headers();

    default Set<String> tags() {
        return Set.of();
    }

    Object payload(Type type);

    /** The same on each attempt, and unlike that of any other row in any database. */
    String idempotencyKey();

    /** What the keys of a workflow's steps begin with. */
    default String keyOfSteps() {
        return idempotencyKey();
    }

    /** Reads what the claim has left out, before the application's code can route the thread to another database. */
    default void load() {}

    /** How long the row must wait before it is claimed again, if it may not start yet. It may read the database. */
    default Optional<Duration> deferral() {
        return Optional.empty();
    }

    /** The longest that a retry may wait, for a row that must run again by a certain time. */
    default Optional<Duration> retryWithin() {
        return Optional.empty();
    }

    /** The propagation headers of the trace that enqueued the row. */
    default Map<String, String> trace() {
        return Map.of();
    }

    /** Equal for rows whose headers are equal, and cheap to compare. */
    default String headersAsStored() {
        return "";
    }

    /** How long after its run time the row may have its first start. Null for any time. */
    default @Nullable Duration expiry() {
        return null;
    }

    default Stage stage() {
        return Stage.NEW;
    }

    /** Null unless other jobs may be waiting for this one. */
    default @Nullable LinkedJob linked() {
        return null;
    }

    /** What to run once the row's outcome is committed. It must return quickly. */
    default @Nullable Runnable afterSettlement() {
        return null;
    }
}
