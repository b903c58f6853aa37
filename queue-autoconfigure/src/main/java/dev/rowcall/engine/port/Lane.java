package dev.rowcall.engine.port;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A part of a queue with an order of its own.
 *
 * @param number such as a priority. Within a partition, the highest comes first
 */
public record Lane(@Nullable String partition, long number) implements Comparable<Lane> {

    private static final Comparator<Lane> ORDER = Comparator.comparing(
                    Lane::partition, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
            .thenComparing(Comparator.comparingLong(Lane::number).reversed());

    public static Lane of(long number) {
        return new Lane(null, number);
    }

    /** No partition has an empty name. */
    public String partitionOrEmpty() {
        return partition == null ? "" : partition;
    }

    @Override
    public int compareTo(Lane other) {
        return ORDER.compare(this, other);
    }
}
