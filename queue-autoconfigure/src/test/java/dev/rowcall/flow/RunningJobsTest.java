package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.BatchHandler;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** Batches, and what can be done to a job while it runs. */
class RunningJobsTest extends SteppedTest {

    private final Queue<List<Integer>> calls = new ConcurrentLinkedQueue<>();

    @OnEachDatabase
    void aRunningJobOnAnotherNodeIsToldInterruptedAndRolledBack() {
        AtomicBoolean told = new AtomicBoolean();
        listen(TRANSACTIONAL, (number, job) -> {
            write(number);
            try {
                gate.pass();
            } finally {
                told.set(job.isStopRequested());
            }
        });
        long id = jobs.enqueue(queue, 1);
        untilArrivals(1);

        assertThat(jobs.cancel(id)).isTrue();

        assertThat(until(id, JobStatus.CANCELLED).attempts()).isOne();
        assertThat(told).isTrue();
        assertThat(written()).isEmpty();
        assertThat(jobs.cancel(id)).isFalse();
        gate.open();
        jobs.retry(id);
        until(id, JobStatus.DONE);
    }

    @OnEachDatabase
    void aJobThatFailsOrLosesItsNodeBeforeItIsToldIsNotRetried() {
        long stranded = jobs.enqueue(queue, 1);
        app.jdbc()
                .update(
                        "update rowcall_job set status = 'PROCESSING', lease_id = 7, attempts = 1 where id = ?",
                        stranded);
        jobs.cancel(stranded);
        listen((number, job) -> {
            ran.add(number);
            jobs.cancel(job.id());
            throw new IllegalStateException("A planned failure");
        });

        until(jobs.enqueue(queue, 2), JobStatus.CANCELLED);

        until(stranded, JobStatus.CANCELLED);
        assertThat(ran).containsExactly(2);
    }

    @OnEachDatabase
    void aSnoozeSpendsNoAttemptAndRollsBack() {
        listen(TRANSACTIONAL.withMaxAttempts(1), (number, job) -> {
            write(number);
            ran.add(job.attempt());
            if (number == 1 || ran.size() < 3) {
                job.snooze(number == 1 ? HOUR : Duration.ofMillis(20));
            }
        });

        until(jobs.enqueue(queue, 0), JobStatus.DONE);
        long later = jobs.enqueue(queue, 1);

        until(() -> assertThat(app.job(later).runAt()).isAfter(now().plus(Duration.ofMinutes(59))));
        assertThat(app.job(later).attempts()).isZero();
        assertThat(ran).containsExactly(1, 1, 1, 1);
        assertThat(written()).containsExactly(0);
    }

    @OnEachDatabase
    void progressShowsWhileATransactionalHandlerRunsAndAfterIt() {
        listen(TRANSACTIONAL, (number, job) -> {
            IntStream.rangeClosed(0, 40).forEach(percent -> job.reportProgress(percent, "Page " + percent));
            gate.pass();
            job.reportProgress(100, "\0" + "x".repeat(600));
        });
        long id = jobs.enqueue(queue, 1);

        until(() -> assertThat(progress(id)).contains("40 Page 40"));
        gate.open();

        until(() -> assertThat(progress(id)).contains("100 \uFFFD" + "x".repeat(499)));
    }

    @OnEachDatabase
    void jobsThatReportAtOnceEachGetTheirProgress() {
        listen((number, job) -> {
            job.reportProgress(1, "Begun");
            job.reportProgress(50, "Half of " + number);
            gate.pass();
        });

        List<Long> ids = jobs.enqueueAll(queue, numbers(3));

        until(() -> assertThat(ids)
                .map(this::progress)
                .map(Optional::orElseThrow)
                .containsExactly("50 Half of 0", "50 Half of 1", "50 Half of 2"));
    }

    @Test
    void aBatchListenerFailsSingleJobsAndNeverMixesHeaders() {
        List<Long> ids = jobs.enqueueEach(queue, numbers(30), number -> PLAIN.withHeader("tenant", "t" + number % 2));
        long unreadable = jobs.enqueue(queue, "no number", PLAIN.withHeader("tenant", "t0"));

        listenToBatches(DEFAULTS.withMaxAttempts(2), (numbers, batch) -> {
            if (numbers.contains(4)) {
                batch.fail(
                        numbers.indexOf(4),
                        new IllegalStateException(
                                "Not job " + batch.job(numbers.indexOf(4)).id()));
            }
        });

        assertThat(until(ids.get(4), JobStatus.FAILED).lastError().orElseThrow())
                .contains("Not job " + ids.get(4));
        until(unreadable, JobStatus.FAILED);
        untilCount(JobStatus.DONE, 29);
        assertThat(calls).extracting(List::size).containsExactlyInAnyOrder(10, 10, 5, 5, 1);
        assertThat(calls)
                .allSatisfy(call -> assertThat(
                                call.stream().map(number -> number % 2).distinct())
                        .hasSize(1));
    }

    @Test
    void aJobThatMakesItsBatchThrowEndsUpFailingAlone() {
        jobs.enqueueAll(queue, numbers(10));

        listenToBatches(DEFAULTS.withMaxAttempts(1), (numbers, batch) -> Assert.state(!numbers.contains(4), "Poison"));

        untilCount(JobStatus.FAILED, 1);
        untilCount(JobStatus.DONE, 9);
    }

    @OnEachDatabase
    void aTransactionalBatchCommitsOnceAndKeepsNoWriteOfAFailedJob() {
        AtomicInteger commits = new AtomicInteger();
        jobs.enqueueAll(queue, numbers(10));

        listenToBatches(TRANSACTIONAL.withMaxAttempts(1), (numbers, batch) -> {
            numbers.forEach(this::write);
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    commits.incrementAndGet();
                }
            });
            if (numbers.contains(9)) {
                batch.fail(9, new IllegalStateException("Planned"));
            }
        });

        untilCount(JobStatus.FAILED, 1);
        assertThat(count(JobStatus.DONE)).isEqualTo(9);
        assertThat(written()).isEqualTo(numbers(9));
        assertThat(commits).hasValue(1);
    }

    @Test
    void cancellingOneJobOfABatchCostsTheOthersNoAttempt() {
        List<Long> ids = jobs.enqueueAll(queue, numbers(3));
        listenToBatches(DEFAULTS.withMaxAttempts(1), (numbers, batch) -> {
            if (numbers.contains(1)) {
                gate.pass();
            }
        });
        untilArrivals(1);

        jobs.cancel(ids.get(1));

        until(ids.get(1), JobStatus.CANCELLED);
        untilCount(JobStatus.DONE, 2);
    }

    private void listenToBatches(ListenerOptions options, BatchHandler<Integer> handler) {
        worker().listeners().registerBatch(queue, Integer.class, 10, options, (numbers, batch) -> {
            calls.add(numbers);
            handler.handle(numbers, batch);
        });
    }

    private Optional<String> progress(long id) {
        return app.job(id).progress().map(progress -> progress.percent() + " " + progress.message());
    }
}
