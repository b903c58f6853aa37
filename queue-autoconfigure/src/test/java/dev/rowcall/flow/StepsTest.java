package dev.rowcall.flow;

import static dev.rowcall.testsupport.Background.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import dev.rowcall.Workflow;
import dev.rowcall.engine.Engine;
import dev.rowcall.harness.Log;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class StepsTest extends WorkflowTest {

    @OnEachDatabase
    void aFinishedStepIsNotRunAgainAndEachHasItsOwnAttemptsAndKey() {
        define((number, flow) -> {
            StringBuilder values = new StringBuilder();
            for (String name : List.of("a", "b", "c")) {
                values.append(flow.step(name, String.class, () -> {
                    done.add(flow.idempotencyKey());
                    Assert.state(Collections.frequency(done, flow.idempotencyKey()) == 3, "Planned");
                    return name.repeat(name.equals("b") ? 2_000 : 1);
                }));
            }
            return values.toString();
        });

        long id = jobs.enqueue(queue, 1);

        assertThat(resultOf(id)).isEqualTo("a" + "b".repeat(2_000) + "c");
        assertThat(done).hasSize(9);
        assertThat(app.job(id).steps())
                .extracting(step -> step.name() + " " + step.state() + " " + step.attempts())
                .containsExactly("a DONE 3", "b DONE 3", "c DONE 3");
        assertThat(app.job(id).history()).hasSize(6);
    }

    @Test
    void aCallInsideATransactionIsRefusedBeforeItsWorkRuns() {
        nodes.forEach(node -> node.listeners()
                .registerWorkflow(
                        queue,
                        Integer.class,
                        DEFAULTS,
                        (number, flow) -> node.transactions().execute(service -> {
                            work(flow, "charge");
                            flow.sleep("rest", SECOND);
                            return "done";
                        })));

        assertThat(errorOf(jobs.enqueue(queue, 1)))
                .contains("'charge' was called inside the transaction", "transactionalStep");
        assertThat(done).isEmpty();
    }

    @Test
    void aStepThatSnoozesRunsAgainLaterAndKnowsItsAttempt() {
        define((number, flow) -> flow.step("fetch", String.class, () -> {
            ran.add(flow.job().attempt());
            Assert.state(flow.job().attempt() == 3, "Planned");
            if (ran.size() == 3) {
                flow.job().snooze(SECOND);
                return null;
            }
            return "ready";
        }));

        assertThat(resultOf(jobs.enqueue(queue, 1))).isEqualTo("ready");
        assertThat(ran).containsExactly(1, 2, 3, 3);
    }

    @Test
    void idempotencyKeysDifferAfterARestoreThatGivesAnIdAgain() {
        define((number, flow) -> {
            flow.step(
                    "capture",
                    () -> done.addAll(List.of(flow.idempotencyKey(), flow.job().idempotencyKey())));
            return "done";
        });
        long id = jobs.enqueue(queue, 1);
        resultOf(id);
        Rows.deleteAll(app);
        app.jdbc().execute("alter table rowcall_job alter id restart with " + id);

        assertThat(jobs.enqueue(queue, 2)).isEqualTo(id);

        resultOf(id);
        assertThat(done).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void aStepThatFailsIsInTheLog() {
        try (Log log = new Log().attach()) {
            define((number, flow) -> {
                flow.step("book", () -> Assert.state(number == 0, "Planned"));
                return "done";
            });

            long id = jobs.enqueue(queue, 1);

            until(() -> assertThat(log.warnings())
                    .anyMatch(line -> line.contains("Job " + id) && line.contains("attempt 1 of 'book'")));
        }
    }

    @OnEachDatabase
    void aTransactionalStepWritesOnceAndAFormerOwnerRecordsNothing() {
        AtomicInteger runs = new AtomicInteger();
        assumeRowLocks();
        worker().listeners().registerWorkflow(queue, Integer.class, DEFAULTS, (number, flow) -> {
            flow.transactionalStep("write", () -> {
                int run = runs.incrementAndGet();
                write(run);
                Assert.state(run > 1, "Planned");
                if (run == 2) {
                    gate.pass();
                }
            });
            return "done";
        });
        long id = jobs.enqueue(queue, 1);
        untilArrivals(1);

        app.jdbc().update("update rowcall_job set status = 'READY', lease_id = null where id = ?", id);
        assertThat(resultOf(id)).isEqualTo("done");
        gate.open();

        until(() -> assertThat(worker().bean(Engine.class).running(queue)).isZero());
        assertThat(written()).containsExactly(3);
    }

    @OnEachDatabase
    void aFormerOwnerDoesNotRecordItsFirstPlainStep() {
        loseTheJobDuringStep(0);
    }

    @OnEachDatabase
    void norALaterOne() {
        loseTheJobDuringStep(1);
    }

    @Test
    void aWaitGivesBackItsSlotButKeepsItsKeys() {
        define(DEFAULTS.withGlobalConcurrency(1).withTimeout(Duration.ofSeconds(30)), (number, flow) -> {
            flow.sleep("rest", number == 1 ? DAY : Duration.ofMillis(50));
            return "rested";
        });
        JobOptions keyed = PLAIN.withUniqueKey("key").withOrderKey("key");
        long sleeper = jobs.enqueue(queue, 1, keyed);
        long behind = jobs.enqueue(queue, 2, PLAIN.withOrderKey("key"));
        untilWaitingFor(sleeper, "rest");

        long other = jobs.enqueue(queue, 3);

        assertThat(resultOf(other)).isEqualTo("rested");
        StepInfo rest = app.job(other).steps().get(0);
        assertThat(rest.endedAt().orElseThrow())
                .isAfterOrEqualTo(rest.startedAt().plusMillis(50));
        assertThat(jobs.enqueue(queue, 4, keyed)).isEqualTo(sleeper);
        assertThat(app.job(behind).status()).isEqualTo(JobStatus.WAITING);
    }

    @Test
    void aDeployCanAddRemoveAndReorderStepsWhileAWorkflowWaits() {
        AtomicReference<List<String>> version = new AtomicReference<>(List.of("a", "b", "c"));
        define((number, flow) -> {
            version.get().forEach(name -> work(flow, name));
            return flow.awaitSignal("go", String.class, DAY).orElseThrow();
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "go");

        version.set(List.of("c", "new", "a"));
        jobs.signal(id, "go", "gone");

        assertThat(resultOf(id)).isEqualTo("gone");
        assertThat(done).containsExactly("a", "b", "c", "new");
    }

    @Test
    void aMistakeInTheCodeFailsTheJobWithItsCauseAndUndoesNothing() {
        List<Map.Entry<String, Consumer<Workflow>>> mistakes = List.of(
                Map.entry("'first' is used twice", flow -> work(flow, "first")),
                Map.entry("inside the step 'outer'", flow -> flow.step("outer", () -> work(flow, "inner"))),
                Map.entry(
                        "does not fit java.time.Instant",
                        flow -> flow.step("text", asAnyType(Instant.class), () -> "x")),
                Map.entry("1 to 200 characters", flow -> work(flow, " ")),
                Map.entry(
                        "another thread",
                        flow -> elsewhere(() -> flow.awaitSignal("s", String.class, DAY))
                                .join()));
        define((number, flow) -> {
            undoable(flow, "first");
            mistakes.get(number).getValue().accept(flow);
            return null;
        });

        List<Long> ids = jobs.enqueueAll(queue, numbers(mistakes.size()));

        for (int i = 0; i < ids.size(); i++) {
            assertThat(errorOf(ids.get(i))).contains(mistakes.get(i).getKey());
        }
        assertThat(done).containsOnly("first");
    }

    @OnEachDatabase
    void stepsAndSignalsOfAJobThatPlainSqlHasDeletedGoWithTheNextThatRowcallDeletes() {
        define((number, flow) -> flow.awaitSignal("go", String.class, DAY));
        long id = jobs.enqueue(queue, 1);
        jobs.signal(id, "other", "kept");
        untilWaitingFor(id, "go");

        app.jdbc().update("delete from rowcall_job where id = ?", id);
        admin.delete(jobs.enqueue(queue, 2));

        until(() -> assertThat(app.jdbc()
                        .queryForList(
                                "select name from rowcall_step where job_id = ? union all select name from rowcall_signal where job_id = ?",
                                id,
                                id))
                .isEmpty());
    }

    @Test
    void aWorkflowPastItsLimitOfBytesFailsAndSaysSo() {
        String value = "x".repeat(1_000_000);
        define((number, flow) -> {
            for (int step = 0; ; step++) {
                flow.step("step-" + step, String.class, () -> value);
            }
        });

        assertThat(errorOf(jobs.enqueue(queue, 1))).contains("68 records", "the limits are 25,000 and 67,108,864");
    }

    private void loseTheJobDuringStep(int held) {
        worker().listeners().registerWorkflow(queue, Integer.class, DEFAULTS, (number, flow) -> {
            numbers(2)
                    .forEach(step -> flow.step("step-" + step, () -> {
                        if (step == held) {
                            gate.pass();
                        }
                    }));
            return "done";
        });
        long id = jobs.enqueue(queue, 1);
        untilArrivals(1);

        app.jdbc().update("update rowcall_job set status = 'FAILED', lease_id = null where id = ?", id);
        gate.open();

        until(() -> assertThat(worker().bean(Engine.class).running(queue)).isZero());
        assertThat(app.jdbc().queryForList("select name from rowcall_step where job_id = ?", id))
                .hasSize(held);
    }

    /** As after a deploy that changed a step's type. */
    @SuppressWarnings("unchecked")
    private static Class<Object> asAnyType(Class<?> type) {
        return (Class<Object>) type;
    }
}
