package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobFilter;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.RetryAfterException;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ByKeyTest extends SteppedTest {
    private static final JobOptions KEYED = PLAIN.withUniqueKey("invoice-7");
    private static final JobOptions REPLACING = KEYED.replacing();

    @OnEachDatabase
    void aJobIsFoundRescheduledAndCancelledByItsKey() {
        assertThat(jobs.find(queue, "invoice-7")).isEmpty();
        assertThat(jobs.cancel(queue, "invoice-7") || jobs.reschedule(queue, "invoice-7", now()))
                .isFalse();
        long other = jobs.enqueue(queue + "-other", 0, KEYED);
        long id = jobs.enqueue(queue, 1, KEYED.withDelay(DAY));
        Instant later = now().plus(DAY.multipliedBy(2));

        app.transactions().executeWithoutResult(open -> {
            assertThat(jobs.reschedule(queue, "invoice-7", now()) && jobs.cancel(queue, "invoice-7"))
                    .isTrue();
            open.setRollbackOnly();
        });
        assertThat(jobs.find(queue, "invoice-7").orElseThrow().runAt()).isEqualTo(now().plus(DAY));
        assertThat(jobs.reschedule(queue, "invoice-7", later)).isTrue();
        assertThat(app.job(id).runAt()).isEqualTo(later);
        assertThat(jobs.cancel(queue, "invoice-7")).isTrue();

        assertThat(jobs.find(queue, "invoice-7").map(JobInfo::status)).hasValue(JobStatus.CANCELLED);
        assertThat(jobs.reschedule(id, later)).isFalse();
        assertThat(app.job(other).status()).isEqualTo(JobStatus.READY);
        long next = jobs.enqueue(queue, 2, KEYED);
        assertThat(jobs.find(queue, "invoice-7").map(JobInfo::id)).hasValue(next);
    }

    @Test
    void aJobThatIsBroughtForwardRunsThenAndOneThatRunsIsNotRescheduled() {
        listen((number, job) -> gate.pass());
        long id = jobs.enqueue(queue, 1, KEYED.withDelay(DAY));
        advance(A_WHILE);

        jobs.reschedule(id, now().plus(SECOND));

        untilArrivals(1);
        assertThat(jobs.reschedule(queue, "invoice-7", now().plus(DAY))).isFalse();
        assertThat(jobs.cancel(queue, "invoice-7")).isTrue();
        until(id, JobStatus.CANCELLED);
    }

    @OnEachDatabase
    void aReplacingRequestGivesAWaitingJobItsPayloadHeadersTagsAndTime() {
        listen((number, job) -> ran.add(number));
        long id = jobs.enqueue(queue, 1, REPLACING.withDelay(DAY).withTag("old"));

        assertThat(jobs.enqueueAll(
                        queue,
                        List.of(2, 3),
                        REPLACING.withDelay(SECOND).withHeader("by", "later").withTag("new")))
                .containsExactly(id, id);

        assertThat(until(id, JobStatus.DONE).headers()).containsOnly(Map.entry("by", "later"));
        assertThat(ran).containsExactly(3);
        assertThat(admin.search(JobFilter.all().withTag("new"), 10).jobs()).hasSize(1);
        assertThat(admin.search(JobFilter.all().withTag("old"), 10).jobs()).isEmpty();
        assertThatThrownBy(() -> jobs.enqueue(queue, 4, PLAIN.replacing())).hasMessageContaining("needs a unique key");
    }

    @OnEachDatabase
    void aReplacingRequestDuringTheRunFollowsItAndTheOldPayloadIsNotTriedAgain() {
        listenEverywhere(DEFAULTS, (number, job) -> {
            ran.add(number);
            if (number == 1) {
                gate.pass();
                throw new IllegalStateException("Planned");
            }
        });
        long running = jobs.enqueue(queue, 1, KEYED);
        untilArrivals(1);

        long next = jobs.enqueue(queue, 2, REPLACING);

        assertThat(jobs.enqueue(queue, 3, REPLACING)).isEqualTo(next).isNotEqualTo(running);
        assertThat(jobs.find(queue, "invoice-7").map(JobInfo::id)).hasValue(next);
        advance(SECOND.multipliedBy(3));
        assertThat(ran).containsExactly(1);
        gate.open();
        until(next, JobStatus.DONE);
        assertThat(ran).containsExactly(1, 3);
        assertThat(app.job(running).status()).isEqualTo(JobStatus.CANCELLED);
    }

    @OnEachDatabase
    void aJobThatWaitsForItsRetryIsReplacedToo() {
        listen((number, job) -> {
            ran.add(number);
            if (number == 1) {
                throw new RetryAfterException(DAY);
            }
        });
        long failed = jobs.enqueue(queue, 1, KEYED);
        until(() -> assertThat(app.job(failed).lastError()).isPresent());

        until(jobs.enqueue(queue, 2, REPLACING), JobStatus.DONE);

        assertThat(app.job(failed).status()).isEqualTo(JobStatus.CANCELLED);
    }

    @OnEachDatabase
    void aJobThatFallsDueDuringTheReplacingTransactionStartsWithTheNewPayload() {
        assumeLockedRowsCanBeSkipped();
        listen((number, job) -> ran.add(number));
        long id = jobs.enqueue(queue, 1, KEYED.withDelay(SECOND));

        whileOpen(() -> jobs.enqueue(queue, 2, REPLACING), () -> advance(SECOND.multipliedBy(3)));

        until(id, JobStatus.DONE);
        assertThat(ran).containsExactly(2);
    }

    @OnEachDatabase
    void aReplacementOfARetriedJobGetsNoneOfItsCheckpoint() {
        listen((number, job) -> {
            ran.add(job.lastCheckpoint(Integer.class).orElse(0));
            job.checkpoint(500);
            if (number == 1) {
                throw new NonRetryableException("Planned");
            }
        });
        jobs.retry(until(jobs.enqueue(queue, 1, KEYED), JobStatus.FAILED).id());

        until(jobs.enqueue(queue, 2, REPLACING), JobStatus.DONE);

        assertThat(ran).containsExactly(0, 0);
    }

    @OnEachDatabase
    void aReplacedJobThatFailsForGoodHoldsNoOrderKey() {
        listen((number, job) -> {
            gate.pass();
            if (number == 1) {
                throw new NonRetryableException("Planned");
            }
        });
        jobs.enqueue(queue, 1, KEYED.withOrderKey("line"));
        untilArrivals(1);

        long next = jobs.enqueue(queue, 2, REPLACING.withOrderKey("line"));
        gate.open();

        until(next, JobStatus.DONE);
    }

    @OnEachDatabase
    void aReplacedWorkflowIsUndoneWhetherItWaitsOrRuns() {
        worker().listeners().registerWorkflow(queue, Integer.class, DEFAULTS, (number, flow) -> {
            flow.onFailure("undo", () -> ran.add(number));
            if (number == 2) {
                flow.step("slow", gate::pass);
            }
            return flow.awaitSignal("go", Boolean.class, DAY);
        });
        until(jobs.enqueue(queue, 1, KEYED), JobStatus.WAITING);

        jobs.enqueue(queue, 2, REPLACING);
        untilArrivals(1);
        long last = jobs.enqueue(queue, 3, REPLACING);
        gate.open();

        jobs.signal(queue, "invoice-7", "go", true);
        until(last, JobStatus.DONE);
        assertThat(ran).containsExactly(1, 2);
        assertThat(count(JobStatus.CANCELLED)).isEqualTo(2);
    }
}
