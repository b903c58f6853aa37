package dev.rowcall.inspect;

import dev.rowcall.settings.Limits;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Gate;
import dev.rowcall.store.queue.Gates;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One partition's claims at this moment.
 *
 * @param limits its own, or else its queue's
 */
public record LivePartition(String name, boolean paused, Limits limits, int claimed) {

    static Map<String, LivePartition> read(
            Transaction tx, Gates gates, String queue, LiveQueue live, Set<String> names) {
        Map<String, Gate> stored = gates.of(tx, queue, names);
        return names.stream().collect(Collectors.toMap(name -> name, name -> {
            Gate gate = stored.getOrDefault(name, Gate.OPEN);
            return new LivePartition(
                    name,
                    gate.paused(),
                    live.limits().orElse(Limits.NONE).overriddenBy(gate.limits()),
                    live.claimed().getOrDefault(name, 0L).intValue());
        }));
    }
}
