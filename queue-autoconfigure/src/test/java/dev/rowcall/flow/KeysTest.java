package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.UniqueScope;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class KeysTest extends SteppedTest {

    private static final JobOptions UNIQUE = PLAIN.withUniqueKey("key");
    private static final JobOptions UNSTARTED = PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED);
    private static final JobOptions ORDERED = PLAIN.withOrderKey("key");

    @OnEachDatabase
    void aUniqueKeyIsHeldUntilItsJobHasEnded() {
        listen((number, job) -> gate.pass());
        long first = jobs.enqueue(queue, 1, UNIQUE);
        untilArrivals(1);

        assertThat(jobs.enqueue(queue, 2, UNIQUE)).isEqualTo(first);
        assertThat(jobs.enqueue(queue + "-other", 2, UNIQUE)).isNotEqualTo(first);
        gate.open();

        assertThat(until(first, JobStatus.DONE).uniqueKey()).contains("key");
        assertThat(jobs.enqueue(queue, 3, UNIQUE)).isNotEqualTo(first);
    }

    @OnEachDatabase
    void aRequestDuringARunGetsOneMoreRunAfterIt() {
        listen((number, job) -> {
            ran.add(number);
            gate.pass();
        });
        long first = jobs.enqueue(queue, 1, UNSTARTED.withOrderKey("key"));
        untilArrivals(1);

        long second = jobs.enqueue(queue, 2, UNSTARTED.withOrderKey("key"));
        assertThat(jobs.enqueue(queue, 3, UNSTARTED.withOrderKey("key")))
                .isEqualTo(second)
                .isNotEqualTo(first);
        assertThat(app.job(second).status()).isEqualTo(JobStatus.WAITING);
        gate.open();

        until(second, JobStatus.DONE);
        assertThat(ran).containsExactly(1, 2);
    }

    @OnEachDatabase
    void anUnstartedJobThatStandsForARequestWaitsForItsCommit() {
        assumeLockedRowsCanBeSkipped();
        long id = jobs.enqueue(queue, 1, UNSTARTED);

        app.transactions().executeWithoutResult(transaction -> {
            assertThat(jobs.enqueue(queue, 2, UNSTARTED)).isEqualTo(id);
            listen((number, job) -> ran.add(number));
            advance(A_WHILE);
            assertThat(ran).isEmpty();
        });

        until(id, JobStatus.DONE);
    }

    @OnEachDatabase
    void aFailedJobIsNotRetriedWhileAnotherHoldsItsKey() {
        listen((number, job) -> {
            throw new NonRetryableException("Planned");
        });
        long failed = until(jobs.enqueue(queue, 1, UNIQUE), JobStatus.FAILED).id();
        jobs.pause(queue);
        long holder = jobs.enqueue(queue, 2, UNIQUE);

        app.transactions().executeWithoutResult(transaction -> {
            assertThat(jobs.retry(failed)).isFalse();
            assertThat(jobs.cancel(holder)).isTrue();
            assertThat(jobs.retry(failed)).isTrue();
        });

        assertThat(jobs.enqueue(queue, 3, UNIQUE)).isEqualTo(failed);
    }

    @Test
    void otherKeysRunBesideABlockedOne() {
        listen((number, job) -> gate.pass());

        jobs.enqueueEach(queue, numbers(9), number -> PLAIN.withOrderKey("k" + number % 3));

        untilArrivals(3);
        assertThat(count(JobStatus.WAITING)).isEqualTo(6);
    }

    @OnEachDatabase
    void aJobThatCommitsAfterItsPredecessorHasEndedStillRuns() {
        assumeLockedRowsCanBeSkipped();
        listen((number, job) -> gate.pass());
        long first = jobs.enqueue(queue, 1, ORDERED);
        untilArrivals(1);

        whileOpen(() -> jobs.enqueue(queue, 2, ORDERED), () -> {
            gate.open();
            until(first, JobStatus.DONE);
            advance(SECOND);
            assertThat(gate.arrived()).isOne();
        });

        untilCount(JobStatus.DONE, 2);
    }

    @OnEachDatabase
    void aFailedOrCancelledJobLetsItsSuccessorsGoAndARetryGoesLast() {
        AtomicBoolean mended = new AtomicBoolean();
        List<Long> ids = jobs.enqueueAll(queue, numbers(5), ORDERED);
        jobs.cancel(ids.get(0));
        listen(DEFAULTS.withMaxAttempts(1), (number, job) -> {
            ran.add(number);
            Assert.state(number != 1 || mended.get(), "A planned failure");
            gate.pass();
        });
        untilArrivals(1);

        mended.set(true);
        assertThat(jobs.retry(ids.get(1))).isTrue();
        assertThat(app.job(ids.get(1)).status()).isEqualTo(JobStatus.WAITING);
        gate.open();

        untilCount(JobStatus.DONE, 4);
        assertThat(ran).containsExactly(1, 2, 3, 4, 1);
    }

    @OnEachDatabase
    void aSweepLetsSuccessorsGoAfterAnEndThatLeftNoNote() {
        List<Long> ids = jobs.enqueueAll(queue, numbers(2), ORDERED);
        long group = jobs.enqueueGroup(queue, List.of(2), PLAIN.withFollowUp(queue, 3));
        app.jdbc().update("update rowcall_job set status = 'DONE' where id = ? or group_id = ?", ids.get(0), group);

        listen((number, job) -> ran.add(number));

        until(() -> assertThat(ran).containsExactlyInAnyOrder(1, 3));
    }
}
