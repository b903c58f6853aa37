package dev.rowcall.settings;

import dev.rowcall.QueueLimits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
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

    /** The names under which they are stored, which are those of their properties. */
    public static final List<String> SETTINGS =
            List.of("rate-limit", "global-concurrency", "partition-rate-limit", "partition-concurrency");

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

    /** These limits, with the stored ones in their place. */
    public Limits overriddenBy(Map<String, String> stored) {
        if (stored.isEmpty()) {
            return this;
        }
        Map<String, String> all = asSettings();
        all.putAll(stored);
        Function<String, @Nullable Integer> number =
                name -> all.containsKey(name) ? Integer.valueOf(all.get(name)) : null;
        return new Limits(
                all.get(SETTINGS.get(0)),
                number.apply(SETTINGS.get(1)),
                all.get(SETTINGS.get(2)),
                number.apply(SETTINGS.get(3)));
    }

    public Map<String, String> asSettings() {
        List<@Nullable Object> values =
                Arrays.asList(rateLimit, globalConcurrency, partitionRateLimit, partitionConcurrency);
        Map<String, String> settings = new TreeMap<>();
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            if (value != null) {
                settings.put(SETTINGS.get(i), value.toString());
            }
        }
        return settings;
    }
}
