package dev.rowcall.payload;

import dev.rowcall.QueueName;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.Assert;

/** Reads the {@link QueueName} of payload types. */
public final class TypedQueues {

    private final Map<Class<?>, Set<String>> names = new ConcurrentHashMap<>();

    /** Empty if it has none. Throws {@link IllegalArgumentException} if its supertypes disagree with it or with each other. */
    public Optional<String> find(Class<?> type) {
        Set<String> found = namesOf(type);
        Assert.isTrue(
                found.size() <= 1,
                () -> "%s and its supertypes have different @QueueName annotations: %s. Keep one"
                        .formatted(type.getName(), found));
        return found.stream().findFirst();
    }

    boolean hasName(Class<?> type) {
        return !namesOf(type).isEmpty();
    }

    /** Whether a listener for its queue is likely to take a supertype. */
    boolean inheritsName(Class<?> type) {
        return hasName(type)
                && Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .anyMatch(this::hasName);
    }

    private Set<String> namesOf(Class<?> type) {
        return names.computeIfAbsent(
                type,
                same -> MergedAnnotations.from(type, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY).stream(
                                QueueName.class)
                        .map(name -> name.getString("value"))
                        .collect(Collectors.toCollection(TreeSet::new)));
    }
}
