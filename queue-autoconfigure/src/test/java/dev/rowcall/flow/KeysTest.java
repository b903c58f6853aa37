package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.NonRetryableException;
import dev.rowcall.UniqueScope;
import dev.rowcall.engine.Engine;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

class KeysTest extends SteppedTest {

    private static final JobOptions UNIQUE = PLAIN.withUniqueKey("key");
    private static final JobOptions UNSTARTED = PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED);
    private static final JobOptions ORDERED = PLAIN.withOrderKey("key");

    private final AtomicBoolean mended = new AtomicBoolean();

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
    void aRunningJobThatWasCancelledAbsorbsNoRequestAndTheNewOneRunsAfterIt() {
        listen((number, job) -> {
            if (number == 1) {
                gate.passIgnoringInterrupts();
            }
            ran.add(number);
        });
        long old = jobs.enqueue(queue, 1, UNIQUE);
        untilArrivals(1);

        long second = reschedule(old, 2);
        long third = reschedule(second, 3);
        advance(SECOND.multipliedBy(3));
        assertThat(jobs.enqueue(queue, 4, UNIQUE)).isEqualTo(third);
        gate.open();

        assertThat(until(third, JobStatus.DONE).attempts()).isOne();
        assertThat(ran).containsExactly(1, 3);
        assertThat(jobs.retry(old)).isTrue();
        until(old, JobStatus.DONE);
    }

    @OnEachDatabase
    void norDoesAWaitingWorkflowWhichIsUndoneFirst() {
        worker().listeners().registerWorkflow(queue, Integer.class, DEFAULTS, (number, flow) -> {
            flow.step("reserve", () -> ran.add(number));
            flow.onFailure("release", () -> {
                gate.pass();
                ran.add(-number);
            });
            return flow.awaitSignal("paid", String.class, DAY).orElseThrow();
        });
        long old = jobs.enqueue(queue, 1, UNIQUE);
        until(() -> assertThat(app.job(old).waitingFor()).isPresent());

        long next = reschedule(old, 2);
        assertThat(jobs.signal(queue, "key", "paid", "visa")).isTrue();
        advance(SECOND.multipliedBy(3));
        gate.open();

        until(next, JobStatus.DONE);
        assertThat(ran).containsExactly(1, -1, 2);
        assertThat(app.job(old).status()).isEqualTo(JobStatus.CANCELLED);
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
    void aJobPastItsTimeoutKeepsItsKeyUntilItsHandlerReturnsAndIsAProblem() {
        listenEverywhere(DEFAULTS.withTimeout(SECOND), (number, job) -> {
            ran.add(number);
            gate.passIgnoringInterrupts();
        });
        List<Long> ids = jobs.enqueueAll(queue, List.of(1, 2), ORDERED);
        advance(A_WHILE);

        assertThat(ran).containsExactly(1);
        skip(Duration.ofMinutes(1));
        assertThat(nodes)
                .flatMap(node -> node.bean(Engine.class).problems())
                .singleElement()
                .asString()
                .contains("Job " + ids.get(0), "past its timeout");
        gate.open();

        until(ids.get(1), JobStatus.DONE);
        assertThat(ran).containsExactly(1, 1, 2);
        assertThat(app.job(ids.get(0)).lastError().orElseThrow()).contains("timeout of 1000 ms", "Gate.pass");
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
    void aFailedJobHoldsItsKeyAndKeepsItsPlaceWhenItIsRetried() {
        listenAndFail(DEFAULTS);
        long opening = until(jobs.enqueue(queue, -1, ORDERED), JobStatus.FAILED).id();
        advance(A_WHILE);
        long withdrawal = jobs.enqueue(queue, 2, ORDERED);
        advance(A_WHILE);

        assertThat(app.job(withdrawal).status()).isEqualTo(JobStatus.WAITING);
        assertThat(app.job(opening).holdsOrderKey()).isTrue();
        assertThat(state().count("rowcall.keys.held")).isOne();
        assertThat(jobs.purge(queue, JobStatus.FAILED, Duration.ZERO)).isZero();
        mended.set(true);
        assertThat(jobs.retry(opening)).isTrue();

        until(withdrawal, JobStatus.DONE);
        assertThat(ran).containsExactly(-1, -1, 2);
        assertThat(app.job(opening).holdsOrderKey()).isFalse();
    }

    @OnEachDatabase
    void cancellingOrDeletingTheFailedJobLetsTheNextGoAndALaterRetryGoesLast() {
        listenAndFail(DEFAULTS);
        List<Long> ids = jobs.enqueueAll(queue, List.of(-1, -2, 3, 4), ORDERED);
        until(ids.get(0), JobStatus.FAILED);

        assertThat(jobs.cancel(ids.get(0))).isTrue();
        until(ids.get(1), JobStatus.FAILED);
        mended.set(true);
        assertThat(jobs.retry(ids.get(0))).isTrue();
        assertThat(admin.delete(ids.get(1))).isTrue();

        untilCount(JobStatus.DONE, 3);
        assertThat(ran).containsExactly(-1, -2, 3, 4, -1);
    }

    @Test
    void aListenerMayContinueAfterAFailure() {
        listenAndFail(DEFAULTS.withContinueAfterFailure(true));

        List<Long> ids = jobs.enqueueAll(queue, List.of(-1, 2), ORDERED);

        until(ids.get(1), JobStatus.DONE);
        assertThat(app.job(ids.get(0)).holdsOrderKey()).isFalse();
        assertThat(jobs.cancel(ids.get(0))).isFalse();
    }

    @OnEachDatabase
    void theNextJobGoesAfterOneThatYourOwnSqlHasEnded() {
        List<Long> ids = jobs.enqueueAll(queue, numbers(2), ORDERED);

        app.jdbc().update("update rowcall_job set status = 'DONE' where id = ? ", ids.get(0));

        listen((number, job) -> ran.add(number));

        until(() -> assertThat(ran).containsExactly(1));
    }

    /** A negative number fails until it is mended. */
    private void listenAndFail(ListenerOptions options) {
        listen(options.withMaxAttempts(1), (number, job) -> {
            ran.add(number);
            Assert.state(number >= 0 || mended.get(), "A planned failure");
        });
    }

    private long reschedule(long old, int number) {
        long id = app.transactions().execute(open -> {
            jobs.cancel(old);
            return jobs.enqueue(queue, number, UNIQUE);
        });
        assertThat(id).isNotEqualTo(old);
        return id;
    }

    @Test
    void aCallerAtRepeatableReadJoinsAHolderThatWasClaimedSinceItsSnapshot() {
        long holder = jobs.enqueue(queue, 1, PLAIN.withUniqueKey("key"));
        TransactionTemplate transactions = app.transactions();
        transactions.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);

        transactions.executeWithoutResult(open -> {
            assertThat(app.job(holder).status()).isEqualTo(JobStatus.READY);
            listen((number, job) -> gate.pass());
            untilArrivals(1);

            assertThat(jobs.enqueue(queue, 2, PLAIN.withUniqueKey("key"))).isEqualTo(holder);
        });
    }
}
