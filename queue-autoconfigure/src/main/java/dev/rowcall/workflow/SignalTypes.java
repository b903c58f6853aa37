package dev.rowcall.workflow;

import dev.rowcall.payload.Payloads;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** What payload each signal has last been read as on this node. A race does not say so before it is won. */
final class SignalTypes {
    /** Names may be made at run time. */
    private static final int MOST = 1_000;

    private record Known(Type type, String outline) {}

    private final Payloads payloads;
    private final Map<List<String>, Known> known = new ConcurrentHashMap<>();

    SignalTypes(Payloads payloads) {
        this.payloads = payloads;
    }

    void note(String queue, String signal, Type type) {
        if (known.size() >= MOST) {
            known.clear();
        }
        known.compute(
                List.of(queue, signal),
                (key, last) ->
                        last != null && last.type().equals(type) ? last : new Known(type, payloads.outline(type)));
    }

    /** See {@link Payloads#outline}. Those that are not known are left out. */
    Map<String, String> outlines(String queue, List<String> signals) {
        Map<String, String> outlines = new TreeMap<>();
        signals.forEach(signal -> Optional.ofNullable(known.get(List.of(queue, signal)))
                .ifPresent(its -> outlines.put(signal, its.outline())));
        return outlines;
    }
}
