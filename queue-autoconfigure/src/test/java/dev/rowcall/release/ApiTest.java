package dev.rowcall.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobQueue;
import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.TestDatabase;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.json.JsonMapper;

/** A program that was written against a release still finds all that it may use. */
@Tag("slow")
@ParameterizedClass
@MethodSource(Release.ALL)
class ApiTest {
    private static final Pattern PUBLIC = Pattern.compile("dev\\.rowcall(\\.newsletter|\\.testing)?\\.[A-Z][^.]*");

    @Parameter
    Release release;

    @Test
    void publicTypesOnlyGainWhatNoCallerOrImplementerNotices(@TempDir Path directory) {
        Path today = directory.resolve("today.jar");
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", today.toString(), "-C", "target/classes", ".");
        List<JApiClass> types = new JarArchiveComparator(new JarArchiveComparatorOptions())
                        .compare(
                                new JApiCmpArchive(release.library().toFile(), "released"),
                                new JApiCmpArchive(today.toFile(), "today"))
                        .stream()
                        .filter(type ->
                                PUBLIC.matcher(type.getFullyQualifiedName()).matches())
                        .filter(type -> type.getChangeStatus() != JApiChangeStatus.NEW)
                        .toList();

        assertThat(types).extracting(JApiClass::getFullyQualifiedName).contains(JobQueue.class.getName());
        assertThat(types.stream().flatMap(ApiTest::breaks)).isEmpty();
    }

    @Test
    void propertiesKeepTheirNamesTypesAndDefaults() throws IOException {
        String metadata = "META-INF/spring-configuration-metadata.json";

        assertThat(properties(Files.readAllBytes(Path.of("target/classes", metadata))))
                .containsAll(properties(release.files(metadata).get(metadata)));
    }

    @Test
    void scriptsKeepTheirBytes() throws IOException {
        release.files("dev/rowcall/schema/")
                .forEach((path, bytes) ->
                        assertThat(Path.of("target/classes", path)).hasBinaryContent(bytes));
    }

    @Test
    void metersAndRoutesAreStillThere() {
        try (TestDatabase database = new TestDatabase()) {
            List<String> properties = List.of(
                    "spring.datasource.url=" + database.url(),
                    "spring.main.web-application-type=servlet",
                    "server.address=127.0.0.1",
                    "server.port=0",
                    "rowcall.console.enabled=true",
                    "management.endpoints.web.exposure.include=rowcall",
                    "management.endpoint.rowcall.access=unrestricted");
            List<String> released = surface(release.run(Surface.class, properties));

            assertThat(released)
                    .extracting(line -> line.split(" ")[1])
                    .contains("meter", "endpoint", "filter", "route");
            assertThat(surface(new ChildJvm(Surface.class, properties))).containsAll(released);
        }
    }

    /** Users write fakes of the interfaces and switch over the enums, so an abstract method or a constant is a break. */
    private static Stream<String> breaks(JApiClass type) {
        boolean isEnum = type.getClassType().getOldType().equals("ENUM");
        Stream<String> constants = type.getFields().stream()
                .filter(field -> isEnum && field.getChangeStatus() == JApiChangeStatus.NEW)
                .map(field -> "the new constant " + field.getName());
        Stream<String> methods = type.getMethods().stream()
                .filter(method -> !method.isBinaryCompatible() || !method.isSourceCompatible())
                .filter(method ->
                        method.getChangeStatus() != JApiChangeStatus.NEW || !hasDefault(type, method.getName()))
                .map(method -> method.getName() + " " + method.getCompatibilityChanges());
        boolean isAnnotation = type.getClassType().getOldType().equals("ANNOTATION");
        Stream<String> whole = (isAnnotation
                        ? type.getCompatibilityChanges().isEmpty()
                        : type.isBinaryCompatible() && type.isSourceCompatible())
                ? Stream.of()
                : Stream.of("is incompatible " + type.getCompatibilityChanges());
        return Stream.of(constants, methods, whole)
                .flatMap(each -> each)
                .map(what -> type.getFullyQualifiedName() + ": " + what);
    }

    /** An annotation's attribute counts as abstract, though with a default nobody has to give it. */
    private static boolean hasDefault(JApiClass type, String attribute) {
        return Stream.of(ClassUtils.resolveClassName(type.getFullyQualifiedName(), null)
                        .getMethods())
                .anyMatch(method -> method.getName().equals(attribute) && method.getDefaultValue() != null);
    }

    private static List<String> properties(byte[] metadata) {
        return JsonMapper.shared()
                .readTree(metadata)
                .get("properties")
                .valueStream()
                // The value type of a map is a class of the library's own.
                .map(property -> property.get("name") + " "
                        + property.get("type").asString().replaceFirst("<.*", "") + " " + property.get("defaultValue"))
                .toList();
    }

    private static List<String> surface(ChildJvm program) {
        assertThat(program.awaitExit()).as(program.output()).isZero();
        return program.output()
                .lines()
                .filter(line -> line.startsWith(Surface.PREFIX))
                .toList();
    }
}
