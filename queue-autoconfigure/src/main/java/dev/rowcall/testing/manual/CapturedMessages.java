package dev.rowcall.testing.manual;

import dev.rowcall.testing.ForwardedMessage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for the brokers of a test. */
public final class CapturedMessages {
    private final Map<String, List<ForwardedMessage>> byQueue = new ConcurrentHashMap<>();

    public void add(String queue, List<? extends ForwardedMessage> messages) {
        byQueue.computeIfAbsent(queue, name -> new CopyOnWriteArrayList<>()).addAll(messages);
    }

    List<ForwardedMessage> of(String queue) {
        return List.copyOf(byQueue.getOrDefault(queue, List.of()));
    }

    void clear() {
        byQueue.clear();
    }
}
