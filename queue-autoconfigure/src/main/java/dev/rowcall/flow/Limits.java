package dev.rowcall.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The limits that a node applies to a queue, and to each of its partitions. Null stands for none. */
public record Limits(
        @Nullable String rateLimit,
        @Nullable Integer globalConcurrency,
        @Nullable String partitionRateLimit,
        @Nullable Integer partitionConcurrency) {

    static final Limits NONE = new Limits(null, null, null, null);

    /** The names under which they are stored, which are those of their properties. */
    static final List<String> SETTINGS =
            List.of("rate-limit", "global-concurrency", "partition-rate-limit", "partition-concurrency");

    /** These limits, with the stored ones in their place. */
    Limits overriddenBy(Map<String, String> stored) {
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

    Map<String, String> asSettings() {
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
