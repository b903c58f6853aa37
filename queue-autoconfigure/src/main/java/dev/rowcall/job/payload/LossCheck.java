package dev.rowcall.job.payload;

import dev.rowcall.engine.Errors;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads a payload back before it is enqueued. A loss is certain, and refused, only where this node knows the type that the
 * listener takes. Any other gets one warning per class, since the listener may take something else.
 */
final class LossCheck {
    private static final Logger log = LoggerFactory.getLogger(LossCheck.class);

    private final JsonMapper mapper;
    private final Beans beans;
    private final BiFunction<String, Type, Object> reader;
    private final Map<String, Type> listenerTypes = new ConcurrentHashMap<>();
    private final Set<Class<?>> warnedOf = ConcurrentHashMap.newKeySet();

    LossCheck(JsonMapper mapper, Beans beans, BiFunction<String, Type, Object> reader) {
        this.mapper = mapper;
        this.beans = beans;
        this.reader = reader;
    }

    void expect(String queue, Type type) {
        listenerTypes.put(queue, type);
    }

    /** Throws {@link IllegalArgumentException} if the listener would not get what is in the JSON. */
    void check(String queue, Object payload, String json) {
        if (!mayLose(payload)) {
            return;
        }
        Type taken = listenerTypes.get(queue);
        Deque<Object> unchecked = new ArrayDeque<>();
        if (taken != null && mapper.constructType(taken).isTypeOrSuperTypeOf(payload.getClass())) {
            for (Comparison.Loss loss : compare(payload, json, taken, unchecked)) {
                Assert.isTrue(
                        !loss.certain(),
                        () -> "The payload for queue '%s' would not arrive whole. %s".formatted(queue, describe(loss)));
                warn(queue, loss);
            }
        } else {
            unchecked.add(payload);
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object part = unchecked.poll(); part != null; part = unchecked.poll()) {
            if (seen.add(part)) {
                checkAsItsOwnClass(queue, part, unchecked);
            }
        }
    }

    private void checkAsItsOwnClass(String queue, Object part, Deque<Object> unchecked) {
        Collection<?> elements = Comparison.elements(part);
        if (elements != null) {
            elements.stream().filter(Objects::nonNull).forEach(unchecked::add);
        } else if (mayLose(part) && !warnedOf.contains(part.getClass())) {
            compare(part, null, part.getClass(), unchecked).forEach(loss -> warn(queue, loss));
        }
    }

    private List<Comparison.Loss> compare(Object value, @Nullable String json, Type type, Deque<Object> unchecked) {
        try {
            Comparison comparison = new Comparison(
                    mapper, beans, value, reader.apply(json != null ? json : mapper.writeValueAsString(value), type));
            unchecked.addAll(comparison.unmatched());
            return comparison.losses();
        } catch (RuntimeException unreadable) {
            // No loss, since the job would end FAILED with its payload. But it is better heard of now.
            if (warnedOf.add(value.getClass())) {
                log.warn(
                        "A payload's {} cannot be read back as {}, so a listener that takes that will fail its job: {}",
                        value.getClass().getName(),
                        type.getTypeName(),
                        Errors.summary(unreadable));
            }
            return List.of();
        }
    }

    private boolean mayLose(Object value) {
        Collection<?> elements = Comparison.elements(value);
        return elements != null
                ? elements.stream().anyMatch(element -> element != null && mayLose(element))
                : beans.stateOf(value.getClass()) != null && !beans.isPlainRecord(value.getClass());
    }

    private void warn(String queue, Comparison.Loss loss) {
        if (warnedOf.add(loss.type())) {
            log.warn(
                    "A payload for queue '{}' is enqueued, but may not arrive whole. {}. This is logged once per class",
                    queue,
                    describe(loss));
        }
    }

    private static String describe(Comparison.Loss loss) {
        return "The property '%s' of %s %s"
                .formatted(loss.property(), loss.type().getName(), loss.how());
    }
}
