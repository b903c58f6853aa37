package dev.rowcall.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.job.Jobs;
import dev.rowcall.testsupport.TestDatabase;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

class ComposedApiTest {

    interface Greeter {
        String greet(String name);

        String part();

        default String greetAll() {
            return greet("all");
        }
    }

    public record Greetings() {
        public String greet(String name) {
            Assert.hasText(name, "No name");
            return "Hello " + name;
        }
    }

    private final Greeter greeter = ComposedApi.of(Greeter.class, List.of(new Object(), new Greetings()));

    @Test
    void aCallGoesToThePartThatHasItsMethodAndThrowsWhatThatThrows() {
        assertThat(greeter.greetAll()).isEqualTo("Hello all");
        assertThatIllegalArgumentException().isThrownBy(() -> greeter.greet("")).withMessage("No name");
        assertThatThrownBy(greeter::part)
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("part");
    }

    @Test
    void theFeaturesAnswerEveryCallOfThePublicInterfacesOnce() {
        try (TestDatabase database = Product.H2.newDatabase();
                App app = new App(database.url(), LeanApplication.class)) {
            List<Object> parts = app.bean(Jobs.class)
                    .features()
                    .all()
                    .flatMap(feature -> feature.calls().stream())
                    .toList();

            assertThat(Stream.of(JobQueue.class, JobAdmin.class)
                            .flatMap(api -> Stream.of(api.getMethods()))
                            .filter(call -> !call.isDefault()))
                    .allSatisfy(call -> assertThat(parts)
                            .as(call.toString())
                            .map(part -> ClassUtils.getMethodIfAvailable(
                                    part.getClass(), call.getName(), call.getParameterTypes()))
                            .filteredOn(Objects::nonNull)
                            .singleElement()
                            .extracting(method -> method.getGenericReturnType().getTypeName())
                            .isEqualTo(call.getGenericReturnType().getTypeName()));
        }
    }
}
