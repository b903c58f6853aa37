package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Statements;
import dev.rowcall.harness.SteppedClock;
import dev.rowcall.testsupport.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.context.Lifecycle;

class IdleNodeTest extends DatabaseTest {

    @Test
    void aNodeWithFiftyIdleQueuesSendsAFewStatementsAndOnlyAsksWhetherThereAreKeysGroupsOrSchedules() {
        Statements statements = new Statements();
        App app = startStepped(LeanApplication.class, statements);
        numbers(50).forEach(queue -> app.listeners().register("queue-" + queue, Integer.class, (number, job) -> {}));
        clock.advance(Duration.ofSeconds(6));

        List<String> sent = statements.during(() -> clock.advance(Duration.ofSeconds(10)));

        Predicate<String> isTheQuestion = statement -> statement.contains(" limit 1) found union all ");
        assertThat(sent).hasSizeLessThan(30).anyMatch(isTheQuestion);
        assertThat(sent)
                .filteredOn(isTheQuestion.negate())
                .noneMatch(statement -> statement.matches("(?s).*rowcall_(order_key|group|schedule|todo).*"));
    }

    @Test
    void aToDoRowThatADeadNodeLeftIsWorkedOff() {
        App producer = start(LeanApplication.class, "rowcall.worker.enabled=false");
        List<Long> ids = producer.jobs()
                .enqueueAll("work", numbers(2), JobOptions.defaults().withOrderKey("key"));

        App worker = startStepped(LeanApplication.class);
        clock.advance(Duration.ZERO);
        producer.context().getBean("rowcallLifecycle", Lifecycle.class).stop();

        producer.transactions()
                .executeWithoutResult(transaction -> producer.jobs().cancel(ids.get(0)));

        clock.until(() -> assertThat(worker.job(ids.get(1)).status()).isEqualTo(JobStatus.READY));
        clock.until(() ->
                assertThat(database.number("select count(*) from rowcall_todo")).isZero());
    }

    @Test
    void anIdleNodeReadsNoStepsSignalsOrHistory() {
        Statements statements = new Statements();
        App app = startStepped(LeanApplication.class, statements);
        app.listeners()
                .registerWorkflow(
                        "flows",
                        Integer.class,
                        ListenerOptions.defaults(),
                        (number, flow) -> flow.step("one", Integer.class, () -> 1));
        long id = app.jobs().enqueue("flows", 1);
        clock.until(() -> assertThat(app.job(id).steps()).hasSize(1));
        clock.advance(Duration.ofSeconds(11));

        assertThat(statements.during(() -> clock.advance(Duration.ofSeconds(70))))
                .isNotEmpty()
                .noneMatch(
                        statement -> statement.matches("(?s)select job_id from \\S*rowcall_(step|signal|attempt).*"));
    }

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#standalone")
    void aWorkflowTakesNothingThatAnEarlierJobWithItsIdHasLeft(Product product) {
        TestDatabase own = closing(product.newDatabase());
        SteppedClock time = new SteppedClock(product);
        App app = closing(time.start(own.url(), LeanApplication.class));
        Queue<Integer> charged = new ConcurrentLinkedQueue<>();
        app.listeners().registerWorkflow("flows", Integer.class, ListenerOptions.defaults(), (number, flow) -> {
            flow.step("charge", () -> charged.add(number));
            return flow.awaitSignal("paid", Integer.class, Duration.ofMinutes(1))
                    .orElse(0);
        });
        long id = app.jobs().enqueue("flows", 1);
        time.until(() -> assertThat(app.job(id).status()).isEqualTo(JobStatus.WAITING));
        app.jobs().pause("flows");
        app.jobs().signal(id, "paid", 7);
        time.advance(Duration.ofSeconds(1));
        own.jdbc().execute("truncate rowcall_job" + (product == Product.POSTGRESQL ? " restart identity" : ""));

        assertThat(app.jobs().enqueue("flows", 2)).isEqualTo(id);
        assertThat(app.job(id).steps()).isEmpty();
        app.jobs().resume("flows");

        time.until(() -> assertThat(app.job(id).result()).contains("0"));
        assertThat(charged).containsExactly(1, 2);
    }
}
