package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.Suppressions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.MethodMetadata;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.util.ClassUtils;

/** What Rowcall loads, and reflects on in itself, for a native image. It goes by kinds of classes, so that a feature need not add itself. */
final class RowcallHints implements RuntimeHintsRegistrar {
    private static final List<Class<?>> APIS =
            List.of(JobQueue.class, JobAdmin.class, Newsletters.class, Suppressions.class);
    private static final Set<String> CALLS = APIS.stream()
            .flatMap(api -> Stream.of(api.getMethods()))
            .map(Method::getName)
            .collect(Collectors.toUnmodifiableSet());

    /** Those whose presence it asks for, or whose settings it reads. */
    private static final List<String> OTHERS = List.of(
            "com.zaxxer.hikari.HikariDataSource",
            "org.mariadb.jdbc.Connection",
            "org.springframework.orm.jpa.JpaTransactionManager",
            "org.springframework.kafka.core.KafkaTemplate",
            "org.springframework.amqp.rabbit.core.RabbitTemplate");

    @Override
    public void registerHints(RuntimeHints hints, @Nullable ClassLoader loader) {
        Stream.of("sql", "html", "css", "js")
                .forEach(ending -> hints.resources().registerPattern("dev/rowcall/**/*." + ending));
        Stream.concat(APIS.stream(), Stream.of(Connection.class, PreparedStatement.class))
                .forEach(hints.proxies()::registerJdkProxy);
        OTHERS.forEach(
                type -> hints.reflection().registerTypeIfPresent(loader, type, MemberCategory.INVOKE_PUBLIC_METHODS));
        ownClasses(loader).stream()
                .filter(type -> !type.getClassName().endsWith("package-info") && isReflectedOn(type))
                .forEach(type -> hints.reflection()
                        .registerType(
                                TypeReference.of(type.getClassName()),
                                MemberCategory.INVOKE_DECLARED_CONSTRUCTORS,
                                MemberCategory.INVOKE_PUBLIC_METHODS,
                                MemberCategory.INVOKE_DECLARED_METHODS,
                                MemberCategory.ACCESS_DECLARED_FIELDS));
    }

    /** Jackson and the console's templates read records and the public types. Hibernate reads entities, and the API's beans call their parts by name. */
    private static boolean isReflectedOn(AnnotationMetadata type) {
        String place = ClassUtils.getPackageName(type.getClassName());
        return Record.class.getName().equals(type.getSuperClassName())
                || APIS.stream().anyMatch(api -> api.getPackageName().equals(place))
                || type.hasAnnotation("jakarta.persistence.Entity")
                || type.getDeclaredMethods().stream()
                        .map(MethodMetadata::getMethodName)
                        .anyMatch(CALLS::contains);
    }

    /** They are not loaded, since some need libraries that the application may lack. */
    private static List<AnnotationMetadata> ownClasses(@Nullable ClassLoader loader) {
        MetadataReaderFactory readers = MetadataReaderFactory.create(loader);
        List<AnnotationMetadata> types = new ArrayList<>();
        try {
            for (Resource file :
                    new PathMatchingResourcePatternResolver(loader).getResources("classpath*:dev/rowcall/**/*.class")) {
                types.add(readers.getMetadataReader(file).getAnnotationMetadata());
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return types;
    }
}
