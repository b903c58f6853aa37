package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.BatchHandler;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.autoconfigure.Stores;
import java.time.Duration;
import java.time.Instant;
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
class RunningJobsTest extends FlowTest {

    private final Queue<List<Integer>> calls = new ConcurrentLinkedQueue<>();

    @Test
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
        gate.awaitArrivals(1);

        assertThat(jobs.cancel(id)).isTrue();

        assertThat(app.awaitJob(id, JobStatus.CANCELLED).attempts()).isOne();
        assertThat(told).isTrue();
        assertThat(written()).isEmpty();
        assertThat(jobs.cancel(id)).isFalse();
        gate.open();
        jobs.retry(id);
        app.awaitJob(id, JobStatus.DONE);
    }

    @Test
    void aJobThatFailsOrLosesItsNodeBeforeItIsToldIsNotRetried() {
        long stranded = jobs.enqueue(queue, 1);
        app.jdbc()
                .update(
                        "update rowcall_job set status = 'PROCESSING', lease_id = 7, attempts = 1 where id = ?",
                        stranded);
        listen((number, job) -> {
            ran.add(number);
            jobs.cancel(job.id());
            throw new IllegalStateException("A planned failure");
        });

        app.awaitJob(jobs.enqueue(queue, 2), JobStatus.CANCELLED);
        jobs.cancel(stranded);
        new Stores(app).leases().recoverOrphans();

        app.awaitJob(stranded, JobStatus.CANCELLED);
        assertThat(ran).containsExactly(2);
    }

    @Test
    void aSnoozeSpendsNoAttemptAndRollsBack() {
        listen(TRANSACTIONAL.withMaxAttempts(1), (number, job) -> {
            write(number);
            ran.add(job.attempt());
            if (number == 1 || ran.size() < 3) {
                job.snooze(number == 1 ? Duration.ofHours(1) : Duration.ofMillis(20));
            }
        });

        app.awaitJob(jobs.enqueue(queue, 0), JobStatus.DONE);
        long later = jobs.enqueue(queue, 1);

        eventually(
                () -> assertThat(app.job(later).runAt()).isAfter(Instant.now().plus(Duration.ofMinutes(59))));
        assertThat(app.job(later).attempts()).isZero();
        assertThat(ran).containsExactly(1, 1, 1, 1);
        assertThat(written()).containsExactly(0);
    }

    @Test
    void progressShowsWhileATransactionalHandlerRunsAndAfterIt() {
        listen(TRANSACTIONAL, (number, job) -> {
            IntStream.rangeClosed(0, 40).forEach(percent -> job.reportProgress(percent, "Page " + percent));
            gate.pass();
            job.reportProgress(100, "\0" + "x".repeat(600));
        });
        long id = jobs.enqueue(queue, 1);

        eventually(() -> assertThat(progress(id)).contains("40 Page 40"));
        gate.open();

        eventually(() -> assertThat(progress(id)).contains("100 \uFFFD" + "x".repeat(499)));
    }

    @Test
    void aBatchListenerFailsSingleJobsAndNeverMixesHeaders() {
        List<Long> ids = jobs.enqueueEach(queue, numbers(30), number -> PLAIN.withHeader("tenant", "t" + number % 2));
        long unreadable = jobs.enqueue(queue, "no number", PLAIN.withHeader("tenant", "t0"));

        listenToBatches(ListenerOptions.defaults().withMaxAttempts(2), (numbers, batch) -> {
            if (numbers.contains(4)) {
                batch.fail(
                        numbers.indexOf(4),
                        new IllegalStateException(
                                "Not job " + batch.job(numbers.indexOf(4)).id()));
            }
        });

        assertThat(app.awaitJob(ids.get(4), JobStatus.FAILED).lastError().orElseThrow())
                .contains("Not job " + ids.get(4));
        app.awaitJob(unreadable, JobStatus.FAILED);
        awaitCount(JobStatus.DONE, 29);
        assertThat(calls).extracting(List::size).containsExactlyInAnyOrder(10, 10, 5, 5, 1);
        assertThat(calls)
                .allSatisfy(call -> assertThat(
                                call.stream().map(number -> number % 2).distinct())
                        .hasSize(1));
    }

    @Test
    void aJobThatMakesItsBatchThrowEndsUpFailingAlone() {
        jobs.enqueueAll(queue, numbers(10));

        listenToBatches(
                ListenerOptions.defaults().withMaxAttempts(1),
                (numbers, batch) -> Assert.state(!numbers.contains(4), "Poison"));

        awaitCount(JobStatus.FAILED, 1);
        awaitCount(JobStatus.DONE, 9);
    }

    @Test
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

        awaitCount(JobStatus.FAILED, 1);
        assertThat(count(JobStatus.DONE)).isEqualTo(9);
        assertThat(written()).isEqualTo(numbers(9));
        assertThat(commits).hasValue(1);
    }

    @Test
    void cancellingOneJobOfABatchCostsTheOthersNoAttempt() {
        List<Long> ids = jobs.enqueueAll(queue, numbers(3));
        listenToBatches(ListenerOptions.defaults().withMaxAttempts(1), (numbers, batch) -> {
            if (numbers.contains(1)) {
                gate.pass();
            }
        });
        gate.awaitArrivals(1);

        jobs.cancel(ids.get(1));

        app.awaitJob(ids.get(1), JobStatus.CANCELLED);
        awaitCount(JobStatus.DONE, 2);
    }

    private void listenToBatches(ListenerOptions options, BatchHandler<Integer> handler) {
        nodes.get(2).listeners().registerBatch(queue, Integer.class, 10, options, (numbers, batch) -> {
            calls.add(numbers);
            handler.handle(numbers, batch);
        });
    }

    private static Optional<String> progress(long id) {
        return app.job(id).progress().map(progress -> progress.percent() + " " + progress.message());
    }
}
