package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;

class StepValuesTest extends WorkflowTest {

    private static final ParameterizedTypeReference<List<Long>> IDS = new ParameterizedTypeReference<>() {};

    public static class Payment {
        public long cents = 900;
    }

    public static class CardPayment extends Payment {
        public String card = "visa";
    }

    sealed interface Answer permits Approved {}

    record Approved(String code) implements Answer {}

    record Holder(Object anything) {}

    private final AtomicBoolean mended = new AtomicBoolean();

    @Test
    void aValueThatWouldComeBackAsAnotherIsRefusedAndItsWorkIsNotRepeated() {
        List<Function<Workflow, Object>> steps = List.of(
                flow -> flow.step(
                        "it",
                        mended.get() ? asPayment(CardPayment.class) : Payment.class,
                        () -> charged(new CardPayment())),
                flow -> mended.get()
                        ? flow.step("it", IDS, () -> charged(List.of(7L))).contains(7L)
                        : flow.step("it", List.class, () -> charged(List.of(7L))),
                flow -> flow.step("it", Holder.class, () -> charged(new Holder(7L))),
                flow -> flow.step("it", Map.class, () -> charged(Map.of(7, "a"))));
        define((number, flow) -> steps.get(number).apply(flow));
        List<Long> ids = jobs.enqueueAll(queue, numbers(steps.size()));
        assertThat(ids)
                .map(this::errorOf)
                .allMatch(error -> error.contains("The value of the step 'it' would not come back as it is"));

        mended.set(true);
        ids.forEach(jobs::retry);

        assertThat(until(ids.get(0), JobStatus.DONE).result().orElseThrow()).contains("visa");
        assertThat(until(ids.get(1), JobStatus.DONE).result()).contains("true");
        assertThat(errorOf(ids.get(2))).contains("anything");
        assertThat(done).hasSize(steps.size());
    }

    @Test
    void aTransactionalStepWithSuchAValueIsRolledBack() {
        worker().listeners()
                .registerWorkflow(
                        queue,
                        Integer.class,
                        DEFAULTS,
                        (number, flow) -> flow.transactionalStep("it", List.class, () -> {
                            write(1);
                            return List.of(7L);
                        }));

        assertThat(errorOf(jobs.enqueue(queue, 1))).contains("ParameterizedTypeReference");
        assertThat(written()).isEmpty();
    }

    @Test
    void aTypeThatNothingCanBeReadAsIsRefusedBeforeTheWork() {
        define((number, flow) -> flow.step("charge", Answer.class, () -> charged(new Approved("ok"))));

        assertThat(errorOf(jobs.enqueue(queue, 1))).contains("'charge' was not run", "@JsonTypeInfo");
        assertThat(done).isEmpty();
    }

    @Test
    void genericTypesCanBeDeclaredForSignalsChildrenAndResults() {
        define((number, flow) -> number == 0
                ? List.of(2L)
                : List.of(flow.awaitSignal("ids", IDS, DAY).orElseThrow().get(0)
                        + flow.enqueue("child", queue, 0).await(IDS).get(0)));
        long id = jobs.enqueue(queue, 1);

        jobs.signal(id, "ids", List.of(5L));

        until(id, JobStatus.DONE);
        assertThat(jobs.awaitResult(id, IDS, Duration.ZERO)).contains(List.of(7L));
    }

    private <T> T charged(T value) {
        done.add("charged");
        return value;
    }

    @SuppressWarnings("unchecked")
    private static Class<Payment> asPayment(Class<?> type) {
        return (Class<Payment>) type;
    }
}
