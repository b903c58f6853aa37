package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.settings.Limits;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What may hold claims back: pauses and limits. Each claim asks anew. */
public interface Gates {

    Gates OPEN = new Gates() {};

    /** How many jobs one claim may take from each of some partitions. */
    interface OfPartitions {

        default boolean isPaused(String partition) {
            return false;
        }

        default int room(String partition) {
            return Integer.MAX_VALUE;
        }

        /** Counts what the claim takes. Returns how long each partition that has no room left should be left alone. */
        default Map<String, Duration> take(Map<String, Integer> jobs) {
            return Map.of();
        }
    }

    /** A query that finds a row while the queue that it is given is paused. It is part of the statement that takes the rows. */
    default String pauseQuery() {
        return "select 1 from {rowcall_lease} where queue = ? and 1 = 0";
    }

    /** What a claim must pass, in order. */
    default List<Admission> admissions(QueueTable table, String queue) {
        return List.of();
    }

    default OfPartitions admit(Transaction tx, String queue, List<String> partitions) {
        return new OfPartitions() {};
    }

    default List<Hint> withoutPausedPartitions(Transaction tx, List<Hint> hints) {
        return hints;
    }

    /** For the test kit: these gates as its transaction has them now, with or without the limits. */
    default Gates forATest(boolean limiting) {
        return this;
    }

    /** Reads what operators have set for whole queues, unless this node has just done so. */
    default void refresh() {}

    /** Returns the limits that this node applies. */
    default Limits limits(String queue) {
        return Limits.NONE;
    }

    default Set<String> pausedQueues(Transaction tx) {
        return Set.of();
    }

    /** By partition, for those of these that an operator has set something for. */
    default Map<String, Gate> of(Transaction tx, String queue, Collection<String> partitions) {
        return Map.of();
    }

    /** The first, by name, of the partitions that an operator has set something for. */
    default List<String> partitions(Transaction tx, String queue, int limit) {
        return List.of();
    }
}
