package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.StepFailedException;
import dev.rowcall.WorkflowHandler;
import dev.rowcall.harness.OnEachDatabase;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.springframework.context.Lifecycle;
import org.springframework.util.Assert;

/** A node keeps the records that it has read. */
class ReplayTest extends WorkflowTest {
    private static final int STEPS = 40;

    @OnEachDatabase
    void aWakeReadsNoRecordThatThisNodeHasSeenEnd() {
        worker().listeners().registerWorkflow(queue, Integer.class, DEFAULTS, (number, flow) -> {
            int sum = numbers(STEPS).stream()
                    .mapToInt(step -> flow.step("step-" + step, Integer.class, () -> 1))
                    .sum();
            flow.sleep("first", SECOND);
            flow.awaitSignal("go", String.class, DAY);
            return "sum " + sum;
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "go");

        app.jdbc().update("update rowcall_step set value_json = '0' where kind = 'STEP'");
        jobs.signal(id, "go", "on");

        assertThat(resultOf(id)).isEqualTo("sum " + STEPS);
    }

    @Test
    void recordsThatAFailoverHasLostAreMadeAgain() {
        worker().listeners().registerWorkflow(queue, Integer.class, DEFAULTS, (number, flow) -> {
            numbers(STEPS).forEach(step -> work(flow, "step-" + step));
            flow.sleep("first", SECOND);
            return flow.awaitSignal("go", String.class, DAY).orElseThrow();
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "go");

        app.jdbc().update("delete from rowcall_step where place >= ?", STEPS - 1);
        jobs.signal(id, "go", "on");
        admin.runNow(id);

        assertThat(resultOf(id)).isEqualTo("on");
        assertThat(done).hasSize(STEPS + 1);
    }

    @Test
    void aNodeLearnsThatAnotherHasMarkedAnOldRecordForARetry() {
        AtomicBoolean mended = new AtomicBoolean();
        WorkflowHandler<Integer> workflow = (number, flow) -> {
            StepFailedException failed = null;
            try {
                flow.step("charge", () -> Assert.state(mended.get(), "Declined"));
            } catch (StepFailedException declined) {
                failed = declined;
            }
            numbers(STEPS).forEach(step -> work(flow, "step-" + step));
            flow.sleep("first", SECOND);
            flow.awaitSignal("go", String.class, DAY);
            if (failed != null) {
                throw failed;
            }
            return "charged";
        };
        nodes.forEach(
                node -> node.listeners().registerWorkflow(queue, Integer.class, DEFAULTS.withMaxAttempts(1), workflow));
        Lifecycle first = app.context().getBean("rowcallLifecycle", Lifecycle.class);
        Lifecycle second = worker().context().getBean("rowcallLifecycle", Lifecycle.class);
        second.stop();
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "go");
        first.stop();
        second.start();
        jobs.signal(id, "go", "on");
        errorOf(id);
        second.stop();
        first.start();

        mended.set(true);
        jobs.retry(id);

        assertThat(resultOf(id)).isEqualTo("charged");
    }

    @Test
    void valuesThatDoNotAllFitAreKeptAsFarAsTheyDo() {
        worker().listeners().registerWorkflow(queue, Integer.class, DEFAULTS, (number, flow) -> {
            List<String> values = numbers(18).stream()
                    .map(step -> flow.step("step-" + step, String.class, () -> "x".repeat(500_000)))
                    .toList();
            flow.sleep("first", SECOND);
            flow.awaitSignal("go", String.class, DAY);
            return "read anew " + values.stream().filter(String::isEmpty).count();
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "go");

        app.jdbc().update("update rowcall_step set value_json = '\"\"' where kind = 'STEP'");
        jobs.signal(id, "go", "on");

        assertThat(resultOf(id)).isEqualTo("read anew 2");
    }
}
