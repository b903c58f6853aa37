package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Statements;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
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
}
