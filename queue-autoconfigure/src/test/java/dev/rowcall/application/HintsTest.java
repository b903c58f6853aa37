package dev.rowcall.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.proxies;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.resource;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.QueueEventListener;
import dev.rowcall.QueueListener;
import dev.rowcall.QueueName;
import dev.rowcall.Workflow;
import dev.rowcall.harness.SteppedTest;
import dev.rowcall.job.Jobs;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.Suppressions;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.generate.NameGenerator;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.TypeReference;
import org.springframework.beans.factory.aot.AotServices;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.javapoet.ClassName;
import org.springframework.util.ClassUtils;

/** What a native image would be told. */
class HintsTest extends SteppedTest {
    private static final RuntimeHints HINTS = processAheadOfTime();

    record Address(String street) {}

    record Order(Address address) {}

    record Receipt(String code) {}

    interface Event {}

    record Paid(int cents) implements Event {}

    @QueueName("elsewhere")
    sealed interface Submitted permits Refund {}

    record Refund(int cents) implements Submitted {}

    static class Listeners {
        @QueueListener("orders")
        Receipt fulfil(List<Order> orders, Workflow flow) {
            return new Receipt("r");
        }

        @QueueEventListener("events")
        void hear(Event event) {}
    }

    @Test
    void listenersAndAllThatTheyTakeAndReturn() {
        RuntimeHints hints = onlyOfListeners();
        assertThat(hints)
                .matches(reflection().onMethodInvocation(Listeners.class, "fulfil"))
                .matches(reflection().onMethodInvocation(Listeners.class, "hear"))
                .matches(resource().forResource(Paid.class.getName().replace('.', '/') + ".class"));
        assertThat(List.of(Order.class, Address.class, Receipt.class, Paid.class, Refund.class))
                .allMatch(type -> reflection()
                        .onMethodInvocation(type.getRecordComponents()[0].getAccessor())
                        .test(hints));
    }

    @Test
    void everyScriptAndTemplate() throws IOException {
        Path root = Path.of("src/main/resources");
        try (Stream<Path> files = Files.walk(root.resolve("dev"))) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> root.relativize(file).toString()))
                    .hasSizeGreaterThan(40)
                    .allMatch(path -> resource().forResource(path).test(HINTS));
        }
    }

    @Test
    void theApisBeansAndEachMethodThatAnswersThem() {
        for (Class<?> api : List.of(JobQueue.class, JobAdmin.class, Newsletters.class, Suppressions.class)) {
            List<Method> answers = app.bean(Jobs.class)
                    .features()
                    .all()
                    .flatMap(feature -> feature.calls(api).stream())
                    .flatMap(part -> Stream.of(api.getMethods())
                            .map(call -> ClassUtils.getMethodIfAvailable(
                                    part.getClass(), call.getName(), call.getParameterTypes())))
                    .filter(Objects::nonNull)
                    .toList();

            assertThat(HINTS).matches(proxies().forInterfaces(api));
            assertThat(answers)
                    .isNotEmpty()
                    .filteredOn(
                            method -> !reflection().onMethodInvocation(method).test(HINTS))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "job.store.RowcallJob",
                "newsletter.store.RowcallRecipient",
                "newsletter.recipients.Report",
                "inspect.LiveNode$Report",
                "console.Timeline$Event",
                "JobInfo"
            })
    void entitiesAndWhatJacksonAndTemplatesRead(String type) {
        assertThat(HINTS)
                .matches(reflection()
                        .onType(TypeReference.of("dev.rowcall." + type))
                        .withMemberCategories(
                                MemberCategory.INVOKE_DECLARED_CONSTRUCTORS,
                                MemberCategory.INVOKE_DECLARED_METHODS,
                                MemberCategory.ACCESS_DECLARED_FIELDS));
    }

    /** Rowcall's own hints take in this test's records too, since those are under its package. */
    private static RuntimeHints onlyOfListeners() {
        DefaultGenerationContext generation = newGeneration();
        AotServices.factories().load(BeanFactoryInitializationAotProcessor.class).stream()
                .filter(processor -> processor.getClass().getName().startsWith("dev.rowcall."))
                .forEach(processor -> processor
                        .processAheadOfTime(newContext().getDefaultListableBeanFactory())
                        .applyTo(generation, null));
        return generation.getRuntimeHints();
    }

    private static RuntimeHints processAheadOfTime() {
        DefaultGenerationContext generation = newGeneration();
        new ApplicationContextAotGenerator().processAheadOfTime(newContext(), generation);
        return generation.getRuntimeHints();
    }

    private static GenericApplicationContext newContext() {
        GenericApplicationContext context = new GenericApplicationContext();
        context.registerBeanDefinition("listeners", new RootBeanDefinition(Listeners.class));
        AutoConfigurationPackages.register(context, HintsTest.class.getPackageName());
        return context;
    }

    private static DefaultGenerationContext newGeneration() {
        return new DefaultGenerationContext(
                new NameGenerator(ClassName.get(HintsTest.class)), new InMemoryGeneratedFiles());
    }
}
