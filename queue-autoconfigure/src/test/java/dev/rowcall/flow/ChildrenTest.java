package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowcall.ChildJob;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobOptions;
import dev.rowcall.JobResultException;
import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.RetryAfterException;
import dev.rowcall.harness.OnEachDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class ChildrenTest extends WorkflowTest {

    @OnEachDatabase
    void childrenShareTheirParentsOnlySlotAndAFailureCanBeCaught() {
        define(DEFAULTS.withGlobalConcurrency(1), (number, flow) -> {
            if (number >= 0) {
                if (number == 2) {
                    throw new NonRetryableException("Sold out");
                }
                return flow.job().partition().orElseThrow() + number;
            }
            List<ChildJob> children = numbers(4).stream()
                    .map(each -> flow.enqueue("part-" + each, queue, each))
                    .toList();
            List<String> parts = new ArrayList<>();
            for (ChildJob child : children) {
                try {
                    parts.add(child.await(String.class));
                } catch (JobResultException failed) {
                    parts.add(failed.status().orElseThrow() + " "
                            + failed.getMessage().contains("Sold out"));
                }
            }
            return parts.toString();
        });

        long id = jobs.enqueue(queue, -1, PLAIN.withPartition("p"));

        assertThat(resultOf(id)).isEqualTo("[p0, p1, FAILED true, p3]");
        assertThat(app.job(app.job(id).steps().get(0).childId().orElseThrow()).parentId())
                .contains(id);
    }

    @OnEachDatabase
    void anOutcomeOutlivesItsChildAndOneChildDoesNotWaitForAnother() {
        define((number, flow) -> {
            if (number >= 0) {
                return "child " + number;
            }
            ChildJob first = flow.enqueue("first", queue, 1);
            ChildJob second = flow.enqueue("second", queue, 2, PLAIN.withDelay(DAY));
            String result = first.await(String.class);
            flow.awaitSignal("go", Boolean.class, DAY);
            return result + ", " + catchThrowable(() -> second.await()).getMessage();
        });
        long id = jobs.enqueue(queue, -1);
        untilWaitingFor(id, "go");

        assertThat(jobs.purge(queue, JobStatus.DONE, Duration.ZERO)).isOne();
        app.bean(JobAdmin.class).delete(app.job(id).steps().get(1).childId().orElseThrow());
        jobs.signal(id, "go", true);

        assertThat(resultOf(id)).startsWith("child 1, Job ").contains("does not exist");
    }

    @OnEachDatabase
    void oneRetryOfACancelledParentRetriesAllItsChildren() {
        define((number, flow) -> {
            if (number < 0) {
                numbers(3).stream()
                        .map(each -> flow.enqueue("part-" + each, queue, each, PLAIN.withDelay(DAY)))
                        .toList()
                        .forEach(ChildJob::await);
            }
            return "done";
        });
        long id = jobs.enqueue(queue, -1);
        untilWaitingFor(id, "part-0");
        jobs.cancel(id);
        until(id, JobStatus.CANCELLED);

        jobs.retry(id);

        assertThat(resultOf(id)).isEqualTo("done");
    }

    @Test
    void aChildsEndDoesNotCutItsParentsBackoffShort() {
        define((number, flow) -> {
            if (number < 0) {
                ChildJob first = flow.enqueue("first", queue, 1, PLAIN.withDelay(Duration.ofMillis(200)));
                flow.enqueue("second", queue, 2, PLAIN.withDelay(DAY));
                first.await();
                ran.add(number);
                throw new RetryAfterException(DAY);
            }
            return null;
        });

        jobs.enqueue(queue, -1);

        until(() -> assertThat(ran).isNotEmpty());
        advance(A_WHILE);
        assertThat(ran).hasSize(1);
    }

    @Test
    void aChildBehindItsParentsOrderKeyCannotBeAwaited() {
        JobOptions ordered = PLAIN.withOrderKey("key");
        define((number, flow) ->
                number == 0 ? null : flow.enqueue("next", queue, 0, ordered).await(String.class));

        assertThat(errorOf(jobs.enqueue(queue, 1, ordered))).contains("has the workflow's own order key");
    }

    @Test
    void aRetryOfTheParentRetriesTheChildThatFailedIt() {
        AtomicBoolean mended = new AtomicBoolean();
        define(DEFAULTS.withMaxAttempts(1), (number, flow) -> {
            work(flow, "of " + number);
            Assert.state(number == 1 || mended.get(), "Planned");
            return number == 0 ? "whole" : flow.enqueue("part", queue, 0).await(String.class);
        });
        long id = jobs.enqueue(queue, 1);
        assertThat(errorOf(id)).contains("is FAILED", "Planned");

        mended.set(true);
        jobs.retry(id);

        assertThat(resultOf(id)).isEqualTo("whole");
        assertThat(done).containsExactly("of 1", "of 0");
    }

    @Test
    void aParentIsNotReplayedForEachOfItsChildren() {
        define(DEFAULTS.withGlobalConcurrency(5), (number, flow) -> {
            if (number >= 0) {
                take(Duration.ofMillis(1));
                return "part";
            }
            ran.add(number);
            numbers(200).stream()
                    .map(each -> flow.enqueue("part-" + each, queue, each))
                    .toList()
                    .forEach(ChildJob::await);
            return "whole";
        });

        assertThat(resultOf(jobs.enqueue(queue, -1))).isEqualTo("whole");
        assertThat(ran).hasSizeLessThan(5);
    }

    @OnEachDatabase
    void aCancelReachesWhatAChildThatIsDoneHasLeftBehind() {
        define((depth, flow) -> {
            ChildJob child = flow.enqueue("child", queue, depth + 1, PLAIN.withDelay(depth == 2 ? DAY : Duration.ZERO));
            if (depth < 2) {
                child.await();
            }
            return depth == 0 ? flow.awaitSignal("paid", String.class, DAY) : null;
        });
        long order = jobs.enqueue(queue, 0);
        untilWaitingFor(order, "paid");
        assertThat(jobs.purge(queue, JobStatus.DONE, Duration.ZERO)).isZero();

        jobs.cancel(order);

        until(order, JobStatus.CANCELLED);
        assertThat(count(JobStatus.CANCELLED)).as("with the shipment").isEqualTo(2);
    }
}
