package dev.rowcall;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.rowcall");

    /** Each package may import the root, what it names here, and what those may import. */
    private static final Map<String, List<String>> IMPORTS = Map.ofEntries(
            Map.entry("", List.of()),
            Map.entry("engine", List.of()),
            Map.entry("store", List.of("engine")),
            Map.entry("job", List.of("store")),
            Map.entry("listener", List.of("store")),
            Map.entry("flow", List.of("job")),
            Map.entry("newsletter", List.of("store")),
            Map.entry("inspect", List.of("flow", "newsletter")),
            Map.entry("observation", List.of("inspect")),
            Map.entry("actuate", List.of("inspect")),
            Map.entry("console", List.of("inspect")),
            Map.entry("testing", List.of("inspect")),
            Map.entry("autoconfigure", List.of("listener", "observation", "actuate", "console", "testing")));

    @Test
    void importsGoOneWay() {
        for (JavaClass source : LIBRARY) {
            Set<String> allowed = reachable(layer(source));
            assertThat(source.getDirectDependenciesFromSelf())
                    .filteredOn(dependency ->
                            dependency.getTargetClass().getPackageName().startsWith("dev.rowcall"))
                    .allSatisfy(dependency -> assertThat(allowed)
                            .as(dependency.getDescription())
                            .contains(layer(dependency.getTargetClass())));
        }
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
                .resideInAnyPackage("dev.rowcall", "dev.rowcall.newsletter", "dev.rowcall.engine")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "javax.net..", "org.slf4j..", "org.jspecify..", "dev.rowcall..")
                .check(LIBRARY);
    }

    @Test
    void onlyTheWiringKnowsWhichDatabaseItIs() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.rowcall.autoconfigure", "dev.rowcall.store.*")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.rowcall.store.*", "org.postgresql..")
                .check(LIBRARY);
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

    private static String layer(JavaClass type) {
        return (type.getPackageName() + "..").split("\\.", -1)[2];
    }

    private static Set<String> reachable(String layer) {
        Set<String> layers = new HashSet<>(List.of("", layer));
        IMPORTS.get(layer).forEach(imported -> layers.addAll(reachable(imported)));
        return layers;
    }
}
