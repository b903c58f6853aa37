package dev.rowcall.console;

import dev.rowcall.QueueLimits;
import dev.rowcall.settings.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields for the limits that an operator may store. An empty one leaves its limit as it is configured. */
final class LimitsForm {

    private LimitsForm() {}

    static QueueLimits read(ConsoleRequest request) {
        QueueLimits limits = QueueLimits.defaults();
        limits = request.parameter("rate-limit").map(limits::withRateLimit).orElse(limits);
        limits = count(request, "global-concurrency")
                .map(limits::withGlobalConcurrency)
                .orElse(limits);
        limits = request.parameter("partition-rate-limit")
                .map(limits::withPartitionRateLimit)
                .orElse(limits);
        return count(request, "partition-concurrency")
                .map(limits::withPartitionConcurrency)
                .orElse(limits);
    }

    /** What each field shows. */
    static Map<String, Object> fields(ConsoleRequest request, QueueLimits stored) {
        Map<String, Object> fields = new HashMap<>(Map.of(
                "rate-limit", stored.rateLimit(),
                "global-concurrency", stored.globalConcurrency(),
                "partition-rate-limit", stored.partitionRateLimit(),
                "partition-concurrency", stored.partitionConcurrency()));
        fields.replaceAll(request::typed);
        return fields;
    }

    static List<String> inWords(Limits limits) {
        return Stream.concat(
                        inWords(limits.rateLimit(), limits.globalConcurrency()).stream(),
                        inWords(limits.partitionRateLimit(), limits.partitionConcurrency()).stream()
                                .map(limit -> limit + " per partition"))
                .toList();
    }

    static List<String> inWords(@Nullable String rate, @Nullable Integer atOnce) {
        return Stream.concat(Stream.ofNullable(rate), Stream.ofNullable(atOnce).map(count -> count + " at once"))
                .map(limit -> "at most " + limit)
                .toList();
    }

    /** The notice after these were stored. */
    static String stored(QueueLimits limits) {
        List<String> words = inWords(Limits.of(limits));
        return words.isEmpty() ? "The configured limits apply again." : "Stored: " + String.join(", ", words) + ".";
    }

    private static Optional<Integer> count(ConsoleRequest request, String name) {
        return request.number(name).map(number -> (int) Math.min(number, Integer.MAX_VALUE));
    }
}
