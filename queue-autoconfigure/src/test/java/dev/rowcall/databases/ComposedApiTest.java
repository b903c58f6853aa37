package dev.rowcall.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.job.Jobs;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.testsupport.TestDatabase;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.ClassUtils;

class ComposedApiTest {

    @Test
    void theFeaturesAnswerEveryCallOfThePublicInterfacesOnce() {
        try (TestDatabase database = Product.H2.newDatabase();
                App app = new App(database.url(), LeanApplication.class)) {
            for (Class<?> api : List.of(JobQueue.class, JobAdmin.class, Newsletters.class, Suppressions.class)) {
                List<Object> parts = app.bean(Jobs.class)
                        .features()
                        .all()
                        .flatMap(feature -> feature.calls(api).stream())
                        .toList();

                assertThat(Stream.of(api.getMethods())
                                .filter(call -> !call.isDefault()
                                        && !Set.of("in", "databases").contains(call.getName())))
                        .allSatisfy(call -> assertThat(parts)
                                .as(call.toString())
                                .map(part -> ClassUtils.getMethodIfAvailable(
                                        part.getClass(), call.getName(), call.getParameterTypes()))
                                .filteredOn(Objects::nonNull)
                                .singleElement()
                                .extracting(
                                        method -> method.getGenericReturnType().getTypeName())
                                .isEqualTo(call.getGenericReturnType().getTypeName()));
            }
        }
    }
}
