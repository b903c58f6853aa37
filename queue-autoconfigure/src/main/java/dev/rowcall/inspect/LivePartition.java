package dev.rowcall.inspect;

import dev.rowcall.flow.Overrides;
import dev.rowcall.settings.Limits;
import dev.rowcall.store.OverrideRepository;
import dev.rowcall.store.Transaction;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One partition's claims at this moment.
 *
 * @param limits its own, or else its queue's
 */
public record LivePartition(String name, boolean paused, Limits limits, int running) {

    static Map<String, LivePartition> read(Transaction tx, String queue, LiveQueue live, Set<String> names) {
        Map<String, Map<String, String>> stored = new OverrideRepository(tx).of(queue, names);
        return names.stream().collect(Collectors.toMap(name -> name, name -> {
            Map<String, String> settings = stored.getOrDefault(name, Map.of());
            return new LivePartition(
                    name,
                    settings.containsKey(Overrides.PAUSED),
                    live.limits().orElse(Limits.NONE).overriddenBy(settings),
                    live.running().getOrDefault(name, 0));
        }));
    }
}
