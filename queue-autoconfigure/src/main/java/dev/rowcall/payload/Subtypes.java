package dev.rowcall.payload;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.core.type.filter.TypeFilter;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Lets a typed job or an event arrive as its own class where its listener takes a supertype, unless Jackson's annotations see to that. Its JSON
 * then has the property {@code @type}, with the class's simple name or its {@code @JsonTypeName}. That never names a class to be loaded.
 */
final class Subtypes {

    private static final String PROPERTY = "@type";

    /** JSON with no such property, and what to read it as. */
    record Resolved(String json, Type type) {}

    private final JsonMapper mapper;
    private final TypedQueues queues;
    private final Map<Class<?>, List<String>> packagesByType = new ConcurrentHashMap<>();
    private final Map<Class<?>, Map<String, List<Class<?>>>> subtypes = new ConcurrentHashMap<>();
    private final Map<Class<?>, Boolean> leftToJackson = new ConcurrentHashMap<>();

    Subtypes(JsonMapper mapper, TypedQueues queues) {
        this.mapper = mapper;
        this.queues = queues;
    }

    /** For a type that needs no {@link QueueName}. Its subtypes are looked for in these packages, beside its own. */
    void open(Class<?> type, List<String> packages) {
        packagesByType.put(type, packages);
    }

    /** The type is the one that the queue's listener takes, if that is known. */
    String named(String json, Class<?> own, @Nullable Type taken) {
        Class<?> declared = taken == null ? own : rawClassOf(taken);
        boolean asSupertype = declared != own && declared.isAssignableFrom(own) && isOpen(declared);
        if (!(asSupertype || (queues.inheritsName(own) && isOpen(own)))) {
            return json;
        }
        Assert.isTrue(
                json.startsWith("{"),
                () -> "A %s is no JSON object, and so cannot say what it is. Give its supertype @JsonTypeInfo"
                        .formatted(own.getName()));
        Assert.isTrue(
                !asSupertype || find(declared, nameOf(own)).equals(List.of(own)),
                () -> ("A %s would not arrive as itself at a listener for %s. It must be a top-level or static"
                                + " class in that type's package or the application's, and have a name or a @JsonTypeName that no other subtype has")
                        .formatted(own.getName(), declared.getName()));
        return "{\"" + PROPERTY + "\":" + mapper.writeValueAsString(nameOf(own)) + (json.equals("{}") ? "" : ",")
                + json.substring(1);
    }

    /** The function makes the exception for a name that no single subtype has. */
    <E extends Throwable> Resolved resolve(String json, Type type, Function<String, E> unreadable) throws E {
        Class<?> declared = rawClassOf(type);
        if (!isOpen(declared)
                || !json.contains(PROPERTY)
                || !(mapper.reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                                .readTree(json)
                        instanceof ObjectNode object)
                || !object.has(PROPERTY)) {
            return new Resolved(json, type);
        }
        String name = object.remove(PROPERTY).asString("");
        List<Class<?>> found = find(declared, name);
        if (found.size() != 1) {
            throw unreadable.apply(
                    "%d of its classes have the name '%s'. If one was renamed, give it @JsonTypeName with its old name"
                            .formatted(found.size(), name));
        }
        return new Resolved(
                object.toString(),
                mapper.getTypeFactory().constructSpecializedType(mapper.constructType(type), found.get(0)));
    }

    private boolean isOpen(Class<?> type) {
        return (packagesByType.containsKey(type) || queues.hasName(type))
                && !leftToJackson.computeIfAbsent(
                        type,
                        same -> mapper._deserializationContext().findTypeDeserializer(mapper.constructType(type))
                                != null);
    }

    private List<Class<?>> find(Class<?> type, String name) {
        return subtypes.computeIfAbsent(
                        type,
                        same -> concrete(type, packagesByType.getOrDefault(type, List.of()))
                                .distinct()
                                .collect(Collectors.groupingBy(Subtypes::nameOf)))
                .getOrDefault(name, List.of());
    }

    static Stream<Class<?>> concrete(Class<?> type, List<String> packages) {
        Stream<Class<?>> below = type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(permitted -> concrete(permitted, packages))
                : Modifier.isFinal(type.getModifiers())
                        ? Stream.of()
                        : scan(
                                new AssignableTypeFilter(type),
                                Stream.concat(Stream.of(type.getPackageName()), packages.stream()),
                                type.getClassLoader());
        return Modifier.isAbstract(type.getModifiers()) ? below : Stream.concat(Stream.of(type), below);
    }

    static Stream<Class<?>> scan(TypeFilter filter, Stream<String> packages, @Nullable ClassLoader loader) {
        ClassPathScanningCandidateComponentProvider scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.setResourceLoader(new DefaultResourceLoader(loader));
        scanner.addIncludeFilter(filter);
        return packages.distinct()
                .flatMap(name -> scanner.findCandidateComponents(name).stream())
                .map(found -> ClassUtils.resolveClassName(Objects.requireNonNull(found.getBeanClassName()), loader));
    }

    private static String nameOf(Class<?> type) {
        return Optional.ofNullable(type.getAnnotation(JsonTypeName.class))
                .map(JsonTypeName::value)
                .orElse(type.getSimpleName());
    }

    private Class<?> rawClassOf(Type type) {
        return type instanceof Class<?> plain
                ? plain
                : mapper.constructType(type).getRawClass();
    }
}
