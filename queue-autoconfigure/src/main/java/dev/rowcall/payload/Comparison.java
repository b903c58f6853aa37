package dev.rowcall.payload;

import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Finds what a payload has lost on its way through JSON, by comparing its fields with those of its copy. */
final class Comparison {
    /** A property that did not arrive. */
    record Loss(Class<?> type, String property, String how) {

        @Override
        public String toString() {
            return "The property '%s' of %s %s".formatted(property, type.getName(), how);
        }
    }

    private final JsonMapper mapper;
    private final Beans beans;
    private final boolean exact;
    private final boolean alike;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Loss> losses = new ArrayList<>();
    private final List<Object> unmatched = new ArrayList<>();

    /** An exact one also counts a value that has become one of another class, as a Long does where no type is declared. */
    Comparison(JsonMapper mapper, Beans beans, Object payload, Object copy, boolean exact) {
        this.exact = exact;
        this.mapper = mapper;
        this.beans = beans;
        alike = same(payload, copy);
    }

    /** The elements of a map, a collection, an array of objects or an optional; null for anything else. */
    static @Nullable Collection<?> elements(Object value) {
        if (value instanceof Collection<?> collection) {
            return collection;
        }
        if (value instanceof Optional<?> optional) {
            return optional.stream().toList();
        }
        return value instanceof Map<?, ?> map
                ? map.values()
                : value instanceof Object[] array ? Arrays.asList(array) : null;
    }

    /** False for a difference outside any bean. Those inside are {@link #losses()}. */
    boolean isAlike() {
        return alike;
    }

    List<Loss> losses() {
        return losses;
    }

    /** Parts that have no counterpart of their own class in the copy, as where {@code Object} is declared. */
    List<Object> unmatched() {
        return unmatched;
    }

    /** A loss inside a bean is recorded for that bean, and does not count against the one around it. */
    private boolean same(@Nullable Object value, @Nullable Object copy) {
        if (value == null || copy == null) {
            return isNothing(value) && isNothing(copy);
        }
        List<Field> state = beans.stateOf(value.getClass());
        if (state != null) {
            if (seen.add(value)) {
                compareBeans(value, copy, state);
            }
            return !exact || copy.getClass().isInstance(value);
        }
        Collection<?> elements = elements(value);
        Collection<?> copies = elements(copy);
        if (elements != null && copies != null) {
            return elements.size() == copies.size() && sameElements(value, copy);
        }
        if (elements != null) {
            unmatched.add(value);
        }
        return value.getClass() == copy.getClass() ? sameValue(value, copy) : !exact || value.equals(copy);
    }

    private static boolean isNothing(@Nullable Object value) {
        Collection<?> elements = value == null ? List.of() : elements(value);
        return elements != null ? elements.isEmpty() : value instanceof JsonNode node && node.isNull();
    }

    private void compareBeans(Object bean, Object copy, List<Field> state) {
        Class<?> type = bean.getClass();
        if (!copy.getClass().isInstance(bean)) {
            unmatched.add(bean);
            return;
        }
        List<Field> changed = state.stream()
                .filter(field -> !field.getDeclaringClass().isInstance(copy)
                        || !same(ReflectionUtils.getField(field, bean), ReflectionUtils.getField(field, copy)))
                .toList();
        if (changed.isEmpty()) {
            return;
        }
        Optional<String> dropped = dropped(bean, copy);
        String property = dropped.orElse(changed.get(0).getName());
        if (copy.getClass() != type) {
            losses.add(new Loss(
                    type,
                    property,
                    "is lost, because it is read as a %s. Declare its own class, or use @JsonTypeInfo"
                            .formatted(copy.getClass().getName())));
        } else if (dropped.isPresent()) {
            losses.add(new Loss(
                    type,
                    property,
                    "is written but not read back. Give it a setter, a field or a constructor parameter of that name"));
        } else if (!bean.equals(copy)) {
            losses.add(
                    new Loss(
                            type,
                            property,
                            "does not come back from JSON as it was. Give it a getter or a format that keeps it, or mark it transient or @JsonIgnore"));
        }
    }

    /** A property with a value that the copy lacks and has no way to take. One that changes by itself is derived. */
    private Optional<String> dropped(Object bean, Object copy) {
        Set<String> settable = new HashSet<>();
        ReflectionUtils.doWithFields(copy.getClass(), field -> settable.add(Beans.key(field.getName())));
        ReflectionUtils.doWithMethods(
                copy.getClass(),
                method -> settable.add(Beans.key(method.getName())),
                method -> method.getParameterCount() == 1);
        JsonNode written = mapper.valueToTree(bean);
        JsonNode ofCopy = mapper.valueToTree(copy);
        JsonNode again = mapper.valueToTree(bean);
        return written.propertyNames().stream()
                .filter(name -> !settable.contains(Beans.key(name)) && written.hasNonNull(name))
                .filter(name -> !written.get(name).equals(ofCopy.get(name))
                        && written.get(name).equals(again.get(name)))
                .findFirst();
    }

    private boolean sameElements(Object value, Object copy) {
        if (value instanceof Map<?, ?> map && copy instanceof Map<?, ?> copied) {
            if (exact && !copied.keySet().equals(map.keySet())) {
                return false;
            }
            Map<String, @Nullable Object> byName = new HashMap<>();
            copied.forEach((key, element) -> byName.put(String.valueOf(key), element));
            return map.entrySet().stream()
                    .allMatch(entry -> !byName.containsKey(String.valueOf(entry.getKey()))
                            || same(entry.getValue(), byName.get(String.valueOf(entry.getKey()))));
        }
        boolean sorts = copy instanceof SortedSet && !(value instanceof SortedSet);
        if (sorts || copy.getClass() == HashSet.class || copy instanceof Map || value instanceof Map) {
            // Its order says nothing of which element is whose copy.
            unmatched.add(value);
            return true;
        }
        Iterator<?> copies = Objects.requireNonNull(elements(copy)).iterator();
        return Objects.requireNonNull(elements(value)).stream().allMatch(element -> same(element, copies.next()));
    }

    /** A class with no equality of its own is judged by its JSON, and one with no JSON either is taken on trust. */
    private boolean sameValue(Object value, Object copy) {
        if (Objects.deepEquals(value, copy)
                || (value instanceof BigDecimal number && number.compareTo((BigDecimal) copy) == 0)) {
            return true;
        }
        try {
            return ClassUtils.getMethod(value.getClass(), "equals", Object.class)
                                    .getDeclaringClass()
                            == Object.class
                    && mapper.writeValueAsString(value).equals(mapper.writeValueAsString(copy));
        } catch (JacksonException unwritable) {
            return true;
        }
    }
}
