package dev.rowcall.inspect;

import dev.rowcall.inspect.store.NodeRepository;
import dev.rowcall.settings.Limits;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** A working node that has reported in the last moments. */
public record LiveNode(String name, Instant startedAt, Report report) {

    /**
     * What a node stores of itself, as JSON. A later version may add to it.
     *
     * @param queues those that it listens to
     *
     */
    public record Report(
            Map<String, Limits> queues,
            boolean notificationsExpected,
            @Nullable String whyPolling) {}

    public static List<LiveNode> all(Transaction tx) {
        ObjectReader reports =
                JsonMapper.shared().readerFor(Report.class).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        return new NodeRepository(tx)
                .seenWithin(Duration.ofMillis(3L * Activity.SLOT_MILLIS)).stream()
                        .map(node -> new LiveNode(node.name(), node.startedAt(), reports.readValue(node.report())))
                        .toList();
    }

    LiveNode with(Function<String, Limits> limits) {
        Map<String, Limits> queues = new TreeMap<>(queues());
        queues.replaceAll((queue, own) -> limits.apply(queue));
        return new LiveNode(name, startedAt, new Report(queues, report.notificationsExpected(), report.whyPolling()));
    }

    public Map<String, Limits> queues() {
        return report.queues();
    }
}
