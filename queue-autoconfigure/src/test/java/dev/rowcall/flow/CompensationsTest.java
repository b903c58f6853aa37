package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.StepFailedException;
import dev.rowcall.harness.OnEachDatabase;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class CompensationsTest extends WorkflowTest {

    private final AtomicBoolean mended = new AtomicBoolean();

    @OnEachDatabase
    void aRetryGoesOnFromTheStepThatFailedAndNotFromOneThatWasCaught() {
        define((number, flow) -> {
            work(flow, "first");
            try {
                flow.step("optional", () -> fail("optional"));
            } catch (StepFailedException expected) {
                work(flow, "instead");
            }
            flow.step("needed", () -> fail("needed"));
            return "done";
        });
        long id = jobs.enqueue(queue, 1);
        assertThat(errorOf(id)).contains("The step 'needed' failed", "Planned");
        done.clear();

        mended.set(true);
        jobs.retry(id);

        assertThat(resultOf(id)).isEqualTo("done");
        assertThat(done).containsExactly("needed");
    }

    @OnEachDatabase
    void compensationsRunInReverseAndOneThatFailsForGoodIsShownAndCanBeRetried() {
        define((number, flow) -> {
            undoable(flow, "a");
            flow.onFailure("stubborn", () -> fail("stubborn"));
            undoable(flow, "b");
            throw new NonRetryableException("Not paid");
        });
        long id = jobs.enqueue(queue, 1);

        assertThat(errorOf(id)).contains("The compensation 'stubborn' failed for good", "Not paid");
        assertThat(done).containsExactly("a", "b", "undo-b", "stubborn", "stubborn", "stubborn", "undo-a");

        done.clear();
        mended.set(true);
        assertThat(jobs.retry(id)).isTrue();
        assertThat(errorOf(id)).contains("Not paid").doesNotContain("stubborn");
        assertThat(done).containsExactly("stubborn");
        assertThat(jobs.retry(id)).as("with all undone").isFalse();
    }

    @Test
    void aTimeoutOfTheLastAttemptUndoesToo() {
        define(DEFAULTS.withMaxAttempts(1).withTimeout(Duration.ofSeconds(1)), (number, flow) -> {
            undoable(flow, "a");
            flow.step("hangs", gate::pass);
            return null;
        });

        assertThat(errorOf(jobs.enqueue(queue, 1))).contains("timeout");
        assertThat(done).containsExactly("a", "undo-a");
    }

    @OnEachDatabase
    void aCancelReachesTheChildrenFirstStartsNoStepAndKeepsTheKeyUntilAllIsUndone() {
        cancelThreeGenerations(false);
    }

    @Test
    void alsoWhileTheLastChildIsInAStep() {
        cancelThreeGenerations(true);
    }

    @OnEachDatabase
    void aWorkflowThatStoppedOnAMistakeCanBeCancelledAndIsThenUndone() {
        define((number, flow) -> {
            undoable(flow, "reserve-" + number);
            return number == 1
                    ? flow.step("charge", List.class, () -> List.of(7L))
                    : flow.awaitSignal("paid", String.class, DAY);
        });
        JobOptions keys = PLAIN.withOrderKey("key").withUniqueKey("key");
        long id = jobs.enqueue(queue, 1, keys);
        errorOf(id);
        long next = jobs.enqueue(queue, 2, keys);

        assertThat(jobs.cancel(id)).isTrue();

        untilWaitingFor(next, "paid");
        assertThat(app.job(id).status()).isEqualTo(JobStatus.CANCELLED);
        assertThat(done).containsExactly("reserve-1", "undo-reserve-1", "reserve-2");
    }

    @Test
    void aCompensationThatADeployHasRemovedIsShown() {
        define((number, flow) -> {
            if (!mended.get()) {
                undoable(flow, "a");
            }
            flow.sleep("rest", DAY);
            return null;
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "rest");

        mended.set(true);
        jobs.cancel(id);

        assertThat(errorOf(id)).contains("'undo-a'", "no longer comes to its onFailure", "was cancelled");
    }

    @Test
    void stepsThatADeployHasAddedBeginNothingAndHideNoCompensation() {
        define((number, flow) -> {
            if (mended.get()) {
                undoable(flow, "new");
                flow.enqueue("child", queue, 2).await();
                flow.awaitSignal("new signal", String.class, DAY);
            }
            undoable(flow, "a");
            flow.sleep("rest", DAY);
            undoable(flow, "never");
            return null;
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "rest");

        mended.set(true);
        jobs.cancel(id);

        until(id, JobStatus.CANCELLED);
        assertThat(done).containsExactly("a", "undo-a");
    }

    @Test
    void oneAfterASleepIsKeptAndOneThatHangsStopsNoOther() {
        define(DEFAULTS.withMaxAttempts(1).withTimeout(Duration.ofMillis(700)), (number, flow) -> {
            undoable(flow, "a");
            flow.sleep("rest", Duration.ofMillis(50));
            flow.onFailure("hangs too", gate::pass);
            flow.step("hangs", gate::pass);
            return null;
        });

        assertThat(errorOf(jobs.enqueue(queue, 1))).contains("The compensation 'hangs too' failed for good", "timeout");
        assertThat(done).containsExactly("a", "undo-a");
    }

    @Test
    void aRetryGoesOnFromAFailureThatWasThrownAgainAfterAnotherStep() {
        define((number, flow) -> {
            try {
                flow.step("needed", () -> fail("needed"));
            } catch (StepFailedException failed) {
                work(flow, "alert");
                throw failed;
            }
            return "done";
        });
        long id = jobs.enqueue(queue, 1);
        errorOf(id);

        mended.set(true);
        jobs.retry(id);

        assertThat(resultOf(id)).isEqualTo("done");
    }

    @Test
    void aPayloadThatCannotBeReadUndoesNothing() {
        define((number, flow) -> {
            undoable(flow, "a");
            return flow.awaitSignal("go", String.class, DAY).orElseThrow();
        });
        long id = jobs.enqueue(queue, 1);
        untilWaitingFor(id, "go");
        app.jdbc().update("update rowcall_job set payload = '{}' where id = ?", id);
        jobs.signal(id, "go", "went");
        assertThat(errorOf(id)).contains("The payload cannot be read");

        app.jdbc().update("update rowcall_job set payload = '1' where id = ?", id);
        jobs.retry(id);

        assertThat(resultOf(id)).isEqualTo("went");
    }

    private void cancelThreeGenerations(boolean running) {
        define((depth, flow) -> {
            undoable(flow, "level-" + depth);
            if (depth < 2) {
                flow.enqueue("child", queue, depth + 1).await();
            } else if (depth == 2 && running) {
                flow.step("long", gate::pass);
            } else if (depth == 2) {
                flow.step("arrive", () -> ran.add(depth));
                flow.sleep("long", DAY);
            }
            work(flow, "after-" + depth);
            return null;
        });
        long id = jobs.enqueue(queue, 0, PLAIN.withOrderKey("key"));
        long behind = jobs.enqueue(queue, 3, PLAIN.withOrderKey("key"));
        until(() -> assertThat(gate.arrived() + ran.size()).isOne());

        assertThat(jobs.cancel(id)).isTrue();

        until(behind, JobStatus.DONE);
        assertThat(count(JobStatus.CANCELLED)).isEqualTo(3);
        assertThat(done)
                .containsExactly(
                        "level-0",
                        "level-1",
                        "level-2",
                        "undo-level-2",
                        "undo-level-1",
                        "undo-level-0",
                        "level-3",
                        "after-3");
    }

    private void fail(String name) {
        done.add(name);
        Assert.state(mended.get(), "Planned");
    }
}
