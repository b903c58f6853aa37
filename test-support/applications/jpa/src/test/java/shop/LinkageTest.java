package shop;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The library is compiled against one Spring Boot. All that it uses must be in this one too, on whatever path. */
class LinkageTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter().importPackages("dev.rowcall");

    @Test
    void everyClassThatTheLibraryUsesIsThere() {
        assertThat(LIBRARY.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(use -> use.getTargetClass().getBaseComponentType())
                        .filter(type -> !type.isPrimitive())
                        .map(JavaClass::getName)
                        .distinct())
                .isNotEmpty()
                .allMatch(name -> ClassUtils.isPresent(name, null));
    }

    @Test
    void everyMemberThatTheLibraryUsesIsThere() {
        assertThat(LIBRARY.stream()
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .filter(use -> !use.getTargetOwner()
                                .getBaseComponentType()
                                .getName()
                                .matches("(java|dev\\.rowcall)\\..*|\\w+"))
                        .filter(use -> !isThere(use.getTarget()))
                        .map(JavaAccess::getDescription))
                .isEmpty();
    }

    /** ArchUnit matches by name and parameters, and the JVM by the return type too. */
    private static boolean isThere(AccessTarget target) {
        if (!(target instanceof AccessTarget.CodeUnitAccessTarget call)
                || call.getName().equals("<init>")) {
            return target.resolveMember().isPresent();
        }
        Class<?> owner = call.getOwner().reflect();
        List<String> parameters =
                call.getRawParameterTypes().stream().map(JavaClass::getName).toList();
        return Stream.of(owner.getMethods(), ReflectionUtils.getAllDeclaredMethods(owner), Object.class.getMethods())
                .flatMap(Stream::of)
                .anyMatch(method -> method.getName().equals(call.getName())
                        && method.getReturnType()
                                .getName()
                                .equals(call.getRawReturnType().getName())
                        && Stream.of(method.getParameterTypes())
                                .map(Class::getName)
                                .toList()
                                .equals(parameters));
    }
}
