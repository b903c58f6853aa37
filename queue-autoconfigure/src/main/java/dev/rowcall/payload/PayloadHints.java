package dev.rowcall.payload;

import dev.rowcall.QueueName;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.core.ResolvableType;
import org.springframework.core.type.filter.AnnotationTypeFilter;

/** Lets a native image write and read payloads. */
public record PayloadHints(RuntimeHints hints, List<String> packages) {
    /** A subtype's class file is kept too, since a search of the class path finds it by that. */
    public void register(Type type) {
        BindingReflectionHintsRegistrar bindings = new BindingReflectionHintsRegistrar();
        ResolvableType resolved = ResolvableType.forType(type);
        bindings.registerReflectionHints(hints.reflection(), type);
        Stream.of(resolved.getGenerics())
                .map(ResolvableType::resolve)
                .filter(Objects::nonNull)
                .forEach(this::register);
        if (resolved.toClass().getClassLoader() != null) {
            Subtypes.concrete(resolved.toClass(), packages).forEach(subtype -> {
                bindings.registerReflectionHints(hints.reflection(), subtype);
                hints.resources().registerType(subtype);
            });
        }
    }

    /** Those in the packages that have a {@link QueueName}, which this application may only submit. */
    public void registerTypedJobs(@Nullable ClassLoader loader) {
        Subtypes.scan(new AnnotationTypeFilter(QueueName.class, true, true), packages.stream(), loader)
                .forEach(this::register);
    }
}
