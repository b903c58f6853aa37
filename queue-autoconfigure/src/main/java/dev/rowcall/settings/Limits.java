package dev.rowcall.settings;

import dev.rowcall.QueueLimits;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The limits that a node applies to a queue, and to each of its partitions. Null stands for none. */
public record Limits(
        @Nullable String rateLimit,
        @Nullable Integer globalConcurrency,
        @Nullable String partitionRateLimit,
        @Nullable Integer partitionConcurrency) {

    public static final int MOST_AT_ONCE = 1_000_000;

    public static final Limits NONE = new Limits(null, null, null, null);

    /** Throws {@link IllegalArgumentException} for one that is out of range. */
    public static Limits of(QueueLimits given) {
        Assert.notNull(given, "The limits are null");
        Assert.isTrue(
                Stream.of(given.globalConcurrency(), given.partitionConcurrency())
                        .flatMap(Optional::stream)
                        .allMatch(most -> most >= 1 && most <= MOST_AT_ONCE),
                () -> "A concurrency must be from 1 to " + MOST_AT_ONCE + ". To run none, pause");
        return new Limits(
                given.rateLimit().map(Rate::parse).map(Rate::text).orElse(null),
                given.globalConcurrency().orElse(null),
                given.partitionRateLimit().map(Rate::parse).map(Rate::text).orElse(null),
                given.partitionConcurrency().orElse(null));
    }

    public QueueLimits toQueueLimits() {
        QueueLimits limits = QueueLimits.defaults();
        limits = rateLimit == null ? limits : limits.withRateLimit(rateLimit);
        limits = globalConcurrency == null ? limits : limits.withGlobalConcurrency(globalConcurrency);
        limits = partitionRateLimit == null ? limits : limits.withPartitionRateLimit(partitionRateLimit);
        return partitionConcurrency == null ? limits : limits.withPartitionConcurrency(partitionConcurrency);
    }

    /** These limits, with those that the others have in their place. */
    public Limits overriddenBy(Limits others) {
        return new Limits(
                others.rateLimit != null ? others.rateLimit : rateLimit,
                others.globalConcurrency != null ? others.globalConcurrency : globalConcurrency,
                others.partitionRateLimit != null ? others.partitionRateLimit : partitionRateLimit,
                others.partitionConcurrency != null ? others.partitionConcurrency : partitionConcurrency);
    }
}
