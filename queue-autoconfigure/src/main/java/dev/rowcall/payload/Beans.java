package dev.rowcall.payload;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotations;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedField;
import tools.jackson.databind.introspect.AnnotatedMember;

/** The classes that Jackson has written property by property, and the fields that hold their state. */
final class Beans {
    private static final Set<Class<?>> CONTAINERS =
            Set.of(List.class, Set.class, Collection.class, Map.class, Optional.class);
    private static final Set<Class<?>> OPEN_VALUES = Set.of(BigDecimal.class, BigInteger.class, ZoneId.class);

    private final Map<Class<?>, List<Field>> state = new ConcurrentHashMap<>();

    private final Map<Class<?>, Boolean> plain = new ConcurrentHashMap<>();

    /** One spelling for a field, its accessors and its JSON name under any naming strategy. */
    static String key(String name) {
        return name.replaceFirst("^(get|set|is)(?=\\p{Lu})", "")
                .replaceAll("[_.-]", "")
                .toLowerCase(Locale.ROOT);
    }

    void learn(SerializationConfig config, AnnotatedClass type) {
        AnnotationIntrospector annotations = config.getAnnotationIntrospector();
        List<AnnotatedMember> members = new ArrayList<>();
        type.fields().forEach(members::add);
        type.memberMethods().forEach(members::add);
        Set<String> leftOut = Stream.concat(
                        annotations.findPropertyIgnoralByName(config, type).getIgnored().stream(),
                        members.stream()
                                .filter(member -> annotations.hasIgnoreMarker(config, member)
                                        || annotations.findPropertyAccess(config, member)
                                                == JsonProperty.Access.READ_ONLY)
                                .map(AnnotatedMember::getName))
                .map(Beans::key)
                .collect(Collectors.toSet());
        state.put(
                type.getRawType(),
                members.stream()
                        .flatMap(member -> member instanceof AnnotatedField field && !field.isTransient()
                                ? Stream.of(field.getAnnotated())
                                : Stream.of())
                        // Compilers and proxies put a dollar sign in the names of their own fields.
                        .filter(field -> !field.getName().contains("$")
                                && !leftOut.contains(key(field.getName()))
                                && field.trySetAccessible())
                        .toList());
    }

    /** Null unless it is such a class. */
    @Nullable
    List<Field> stateOf(Class<?> type) {
        return state.get(type);
    }

    /** Whether it is a record of nothing but the JDK's values and other such records, with no say in its JSON, and so always arrives whole. */
    boolean isPlainRecord(Class<?> type) {
        return type.isRecord()
                && plain.computeIfAbsent(type, same -> isPlain(ResolvableType.forClass(type), new HashSet<>()));
    }

    private static boolean isPlain(ResolvableType type, Set<Class<?>> records) {
        Class<?> raw = type.toClass();
        if (raw.isArray()) {
            return isPlain(type.getComponentType(), records);
        }
        if (CONTAINERS.contains(raw)) {
            return Stream.of(type.getGenerics()).allMatch(element -> isPlain(element, records));
        }
        if (raw.isRecord()) {
            return !records.add(raw)
                    || Stream.of(raw.getRecordComponents())
                            .allMatch(component -> !MergedAnnotations.from(component.getAccessor())
                                            .isPresent(JacksonAnnotation.class)
                                    && isPlain(ResolvableType.forType(component.getGenericType()), records));
        }
        return raw.isPrimitive()
                || raw.isEnum()
                || OPEN_VALUES.contains(raw)
                || (raw.getName().startsWith("java.") && Modifier.isFinal(raw.getModifiers()));
    }
}
