package dev.rowcall.payload;

import dev.rowcall.task.Errors;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;

/** Reads a value back before it is stored, and refuses it if a part has been lost. */
final class LossCheck {
    private static final Logger log = LoggerFactory.getLogger(LossCheck.class);

    private final JsonMapper mapper;
    private final Beans beans;
    private final BiFunction<String, Type, Object> reader;

    private final Set<Class<?>> warnedOf = ConcurrentHashMap.newKeySet();

    LossCheck(JsonMapper mapper, Beans beans, BiFunction<String, Type, Object> reader) {
        this.mapper = mapper;
        this.beans = beans;
        this.reader = reader;
    }

    /** Throws {@link IllegalArgumentException} if it would not come back whole, as the type that is taken if that is known. */
    void check(String name, Object payload, String json, @Nullable Type taken) {
        if (!mayLose(payload)) {
            return;
        }

        Deque<Object> unchecked = new ArrayDeque<>();
        if (taken != null && mapper.constructType(taken).isTypeOrSuperTypeOf(payload.getClass())) {
            refuse(name, compare(payload, json, taken, unchecked));
        } else {
            unchecked.add(payload);
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object part = unchecked.poll(); part != null; part = unchecked.poll()) {
            if (seen.add(part)) {
                checkAsItsOwnClass(name, part, unchecked);
            }
        }
    }

    /** Empty if the copy is equal to the value, field by field where its class has no equality of its own. */
    Optional<String> difference(Object value, Object copy) {
        if (value.getClass().isRecord() && value.equals(copy)) {
            return Optional.empty();
        }
        Comparison comparison = new Comparison(mapper, beans, value, copy, true);
        return comparison.losses().stream()
                .findFirst()
                .map(Comparison.Loss::toString)
                .or(() -> Optional.of(
                                "It or a part of it would change its class. Declare its own class, or its generic type with a ParameterizedTypeReference")
                        .filter(text -> !comparison.isAlike()));
    }

    private void checkAsItsOwnClass(String name, Object part, Deque<Object> unchecked) {
        Collection<?> elements = Comparison.elements(part);
        if (elements != null) {
            elements.stream().filter(Objects::nonNull).forEach(unchecked::add);
        } else if (mayLose(part)) {
            refuse(name, compare(part, null, part.getClass(), unchecked));
        }
    }

    private List<Comparison.Loss> compare(Object value, @Nullable String json, Type type, Deque<Object> unchecked) {
        try {
            Comparison comparison = new Comparison(
                    mapper,
                    beans,
                    value,
                    reader.apply(json != null ? json : mapper.writeValueAsString(value), type),
                    false);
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

    private static void refuse(String name, List<Comparison.Loss> losses) {
        Assert.isTrue(losses.isEmpty(), () -> "The %s would not arrive whole. %s".formatted(name, losses.get(0)));
    }
}
