package dev.rowcall;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.rowcall.job.Jobs;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Query;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.annotation.AliasFor;

class ArchitectureTest {

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.rowcall");

    private static final Path SOURCES = Path.of("src/main/java/dev/rowcall");
    private static final String[] DATABASES = {
        "..store.postgresql", "..store.mysql", "..store.h2", "..store.hsqldb", "..store.standard"
    };

    /** Each package may import the root, what it names here, and what those may import. */
    private static final Map<String, List<String>> IMPORTS = Map.ofEntries(
            Map.entry("", List.of()),
            Map.entry("task", List.of()),
            Map.entry("engine", List.of("task")),
            Map.entry("settings", List.of("engine")),
            Map.entry("payload", List.of("engine")),
            Map.entry("store", List.of("settings")),
            Map.entry("job", List.of("store", "payload")),
            Map.entry("listener", List.of("job")),
            Map.entry("admin", List.of("job")),
            Map.entry("inspect", List.of("job")),
            Map.entry("observation", List.of("inspect")),
            Map.entry("actuate", List.of("inspect")),
            Map.entry("console", List.of("inspect")),
            Map.entry("databases", List.of("listener")),
            Map.entry("testing", List.of("admin", "listener")),
            Map.entry("forward", List.of("listener", "testing")),
            Map.entry("newsletter", List.of("listener", "console", "testing")),
            Map.entry("autoconfigure", List.of("databases", "observation", "actuate", "console", "testing")));

    /** Each feature, and the tables that only it may name. Unless it is named above, it imports no more than listeners do. */
    private static final Map<String, String> FEATURES = Map.ofEntries(
            Map.entry("keys", "order_key|unique_key|stopping|passed_over"),
            Map.entry("groups", "group"),
            Map.entry("checkpoints", "checkpoint"),
            Map.entry("tags", "tag"),
            Map.entry("expiry", "expiry"),
            Map.entry("limits", "gate|pace"),
            Map.entry("circuits", "circuit"),
            Map.entry("schedules", "schedule|schedule_tag"),
            Map.entry("topics", "subscription"),
            Map.entry("events", "event"),
            Map.entry("failures", "failure"),
            Map.entry("forward", "forward"),
            Map.entry("workflow", "workflow|step|signal|signal_id"),
            Map.entry("newsletter", "suppression|exclusion|secret|import"));

    @Test
    void importsGoOneWay() {
        for (JavaClass source : LIBRARY) {
            Set<String> allowed = reachable(layer(source));
            if (layer(source).equals("autoconfigure")) {
                allowed.addAll(FEATURES.keySet());
            }
            assertThat(source.getDirectDependenciesFromSelf())
                    .filteredOn(dependency ->
                            dependency.getTargetClass().getPackageName().startsWith("dev.rowcall"))
                    .allSatisfy(dependency -> assertThat(allowed)
                            .as(dependency.getDescription())
                            .contains(layer(dependency.getTargetClass())));
        }
    }

    /** With {@link #importsGoOneWay}, this is why the library compiles without any one of them. */
    @Test
    void aFeatureIsNamedByOneLineOfWiringAndKeepsItsTablesToItself() {
        FEATURES.forEach((feature, tables) -> {
            String named = "dev\\.rowcall\\." + feature + (feature.equals("newsletter") ? "\\.[a-z]" : "\\.");
            assertThat(sourcesWith(named))
                    .filteredOn(path -> !path.startsWith(feature + "/"))
                    .singleElement()
                    .asString()
                    .startsWith("autoconfigure/");
            assertThat(sourcesWith("(?s)" + named + ".*" + named)).allMatch(path -> path.startsWith(feature + "/"));
            assertThat(sourcesWith("(\\{|from |\")rowcall_(" + tables + ")\\b"))
                    .allMatch(path -> path.startsWith(feature + "/store/") || path.startsWith("store/mysql/"));
        });
    }

    /** The public types cannot move. */
    @Test
    void noInternalPackageHasMoreThanThirtyFiles() {
        assertThat(sourcesWith("package").stream()
                        .filter(path -> path.contains("/"))
                        .collect(Collectors.groupingBy(path -> Path.of(path).getParent(), Collectors.counting())))
                .allSatisfy((folder, files) ->
                        assertThat(files).as(folder.toString()).isLessThanOrEqualTo(30));
    }

    @Test
    void noPackagesFormACycle() {
        SlicesRuleDefinition.slices()
                .matching("dev.rowcall.(**)")
                .should()
                .beFreeOfCycles()
                .check(LIBRARY);
    }

    @Test
    void theEngineAndThePublicApiArePlainJava() {
        classes()
                .that()
                .resideInAnyPackage("dev.rowcall", "dev.rowcall.newsletter", "dev.rowcall.engine..", "dev.rowcall.task")
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                                "java..",
                                "javax.net..",
                                "javax.sql..",
                                "org.slf4j..",
                                "org.jspecify..",
                                "dev.rowcall..")
                        .or(belongToAnyOf(ParameterizedTypeReference.class, AliasFor.class)))
                .check(LIBRARY);
    }

    @Test
    void onlyTheWiringKnowsWhichDatabaseItIs() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.rowcall.autoconfigure")
                .and()
                .resideOutsideOfPackages(DATABASES)
                .should()
                .dependOnClassesThat(resideInAnyPackage(DATABASES)
                        .or(resideInAnyPackage("org.postgresql..", "com.mysql..", "org.mariadb..")))
                .check(LIBRARY);
    }

    @Test
    void onlyStorePackagesCanRunAStatement() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..store..", "dev.rowcall.autoconfigure")
                .should()
                .dependOnClassesThat(
                        belongToAnyOf(Sql.class, Connection.class, Statement.class, EntityManager.class, Query.class)
                                .or(resideInAnyPackage("org.hibernate..", "org.springframework.jdbc.core..")))
                .orShould()
                .callMethod(Transaction.class, "sql")
                .orShould()
                .callMethod(DataSource.class, "getConnection")
                .check(LIBRARY);
    }

    @Test
    void theConsoleAndTheEndpointHaveNoQueriesOfTheirOwn() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.rowcall.console", "dev.rowcall.actuate")
                .should()
                .dependOnClassesThat(belongToAnyOf(Database.class, Transaction.class, Jobs.class))
                .check(LIBRARY);
    }

    @Test
    void statementsStandOnlyInStorePackages() {
        assertThat(sourcesWith(
                        "(?s)\"(\"\"\\s+)?(select\\b[^;]+\\bfrom|insert into|update \\S+ (\\w+ )?set|delete from)\\b"))
                .isNotEmpty()
                .allMatch(path -> path.contains("store/"));
    }

    @Test
    void oneRepositoryChangesAJobsStatus() {
        assertThat(sourcesWith("\\bset\\b((?!\\bwhere\\b)[^;])*?(?<![\\w.])\\{?status}? = "))
                .isNotEmpty()
                .allMatch(path -> path.endsWith("StatusRepository.java"));
    }

    @Test
    void statementsReadTheTimeInOneWay() {
        assertThat(
                        sourcesWith(
                                "(current|utc)_timestamp|statement_timestamp\\(|(?<![.\\w])(?<!Instant |String )now\\(\\)|[<=>] instant\\b"))
                .isNotEmpty()
                .allMatch(path -> path.matches(".*(Dialect|Syntax).java"));
    }

    @Test
    void theCoreDoesNotNameTheNewsletter() {
        assertThat(sourcesWith("(?i)newsletter|recipient"))
                .isNotEmpty()
                .noneMatch(path -> path.matches("(?!newsletter/|autoconfigure/|settings/|testing/).*/.*"));
    }

    @Test
    void theEngineTakesTimeFromItsPort() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.rowcall.engine..", "dev.rowcall.task")
                .and()
                .haveSimpleNameNotEndingWith("SystemTicker")
                .should()
                .callMethod(System.class, "nanoTime")
                .check(LIBRARY);
    }

    @Test
    void thereIsNoStaticState() {
        fields().that()
                .areStatic()
                .should()
                .beFinal()
                .andShould()
                .notHaveRawType(resideInAnyPackage("java.util.concurrent..").or(belongToAnyOf(ThreadLocal.class)))
                .check(LIBRARY);
        assertThat(sourcesWith("static final [^=({]+=\\s+new (Concurrent|Hash|Tree|Linked|ArrayList)"))
                .isEmpty();
    }

    @Test
    void nothingThatDecidesOnTimeReadsTheNodesClock() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.rowcall.newsletter.smtp")
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "reads the wall clock",
                        call -> call.getTargetOwner().getPackageName().startsWith("java.")
                                && Set.of("now", "currentTimeMillis").contains(call.getName())))
                .check(LIBRARY);
    }

    /** The source files that have a match, by their paths from the root package. */
    private static List<String> sourcesWith(String regex) {
        Pattern pattern = Pattern.compile(regex);
        try (Stream<Path> files = Files.walk(SOURCES)) {
            return files.filter(file -> Files.isRegularFile(file)
                            && pattern.matcher(contentOf(file.toFile())).find())
                    .map(file -> SOURCES.relativize(file).toString().replace('\\', '/'))
                    .toList();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static String layer(JavaClass type) {
        // The public types of the newsletter count as the root.
        return type.getPackageName().equals("dev.rowcall.newsletter")
                ? ""
                : (type.getPackageName() + "..").split("\\.", -1)[2];
    }

    private static Set<String> reachable(String layer) {
        Set<String> layers = new HashSet<>(List.of("", layer));
        IMPORTS.getOrDefault(layer, List.of("listener")).forEach(imported -> layers.addAll(reachable(imported)));
        return layers;
    }
}
