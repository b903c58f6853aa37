package dev.rowcall.flow;

import static dev.rowcall.testsupport.Background.elsewhere;
import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.UniqueScope;
import dev.rowcall.testsupport.Eventually;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application's transaction that stays open holds up only what it has touched. */
class OpenTransactionsTest extends FlowTest {
    private static final String EVERY_SECOND = "* * * * * *";

    @BeforeEach
    void assumeLockedRowsCanBeSkipped() {
        assumeFalse(product.name().startsWith("HSQLDB"), "It cannot pass over a locked row");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCancelledRunningJobWaitsAlone(boolean transactional) {
        listen(
                ListenerOptions.defaults().withConcurrency(1).withMaxAttempts(1).withTransactional(transactional),
                (number, job) -> gate.pass());
        long id = jobs.enqueue(queue, 0);
        gate.awaitArrivals(1);
        jobs.enqueueAll(queue, numbers(50));

        whileOpen(() -> jobs.cancel(id), () -> {
            gate.open();
            awaitCount(JobStatus.DONE, 50);
            assertThat(app.job(id).status()).isEqualTo(JobStatus.PROCESSING);
        });

        // The first has done its work before it was told. The second's was rolled back.
        app.awaitJob(id, transactional ? JobStatus.CANCELLED : JobStatus.DONE);
    }

    @Test
    void schedulesThatAreBeingSavedOrRunWaitAlone() {
        List<String> names =
                numbers(110).stream().map(number -> queue + "-" + number).toList();
        listen((number, job) -> ran.add(number));
        Runnable save = () -> names.forEach(name -> jobs.schedule(name, "@yearly", ZoneOffset.UTC, queue, 1));
        save.run();
        jobs.schedule(queue + "-run", EVERY_SECOND, ZoneOffset.UTC, queue + "-unheard", 2);
        app.jdbc()
                .update(
                        "update rowcall_schedule set next_run_at = ? where queue = ?",
                        database.time(Instant.now().plusSeconds(2)),
                        queue);

        whileOpen(
                () -> {
                    save.run();
                    jobs.cancel(app.bean(Flow.class)
                            .schedules()
                            .runNow(queue + "-run")
                            .orElseThrow());
                },
                () -> {
                    ran.clear();
                    jobs.schedule(queue, EVERY_SECOND, ZoneOffset.UTC, queue, 0);
                    eventually(() ->
                            assertThat(ran).filteredOn(number -> number == 0).hasSizeGreaterThan(3));
                });

        eventually(() -> assertThat(
                        database.number("select count(*) from rowcall_job where queue = ? and payload = '1'", queue))
                .isEqualTo(110));
        jobs.unschedule(queue);
        jobs.unschedule(queue + "-run");
    }

    @Test
    void aGroupWhoseFollowUpIsBeingCancelledWaitsAlone() {
        long held = jobs.enqueueGroup(queue, List.of(1), PLAIN.withFollowUp(queue, 2));
        jobs.enqueueGroup(queue, List.of(3), PLAIN.withFollowUp(queue, 4));
        long followUp = jobs.findGroup(held).orElseThrow().followUpId().orElseThrow();

        whileOpen(() -> jobs.cancel(followUp), () -> {
            listen((number, job) -> ran.add(number));
            eventually(() -> assertThat(ran).containsExactlyInAnyOrder(1, 3, 4));
        });

        eventually(() ->
                assertThat(jobs.findGroup(held).orElseThrow().finishedAt()).isPresent());
        assertThat(app.job(followUp).status()).isEqualTo(JobStatus.CANCELLED);
    }

    @Test
    void aPurgePassesOverAJobThatIsBeingRetried() {
        List<Long> ids = jobs.enqueueAll(queue, numbers(3));
        ids.forEach(jobs::cancel);

        whileOpen(
                () -> jobs.retry(ids.get(0)),
                () -> assertThat(jobs.purge(queue, JobStatus.CANCELLED, Duration.ZERO))
                        .isEqualTo(2));

        assertThat(app.job(ids.get(0)).status()).isEqualTo(JobStatus.READY);
    }

    @Test
    void requestsThatAlwaysOverlapDoNotKeepAnUnstartedJobFromRunning() {
        JobOptions unstarted = PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED);
        AtomicInteger seen = new AtomicInteger();
        jobs.enqueue(queue, 0, unstarted);
        long deadline = System.nanoTime() + Eventually.PATIENCE.toNanos();

        race(6, thread -> {
            while (ran.size() < 4 && deadline - System.nanoTime() > 0) {
                app.transactions().executeWithoutResult(transaction -> {
                    app.jdbc().update("insert into ledger values (?, 0)", queue);
                    jobs.enqueue(queue, 0, unstarted);
                    if (thread == 0 && seen.compareAndSet(0, -1)) {
                        listen((number, job) -> {
                            seen.accumulateAndGet(written().size(), Math::max);
                            ran.add(number);
                        });
                    }
                    // The transaction's own work.
                    LockSupport.parkNanos(20_000_000);
                });
            }
            return thread;
        });

        assertThat(ran).as("runs while the requests went on").hasSizeGreaterThanOrEqualTo(4);
        eventually(() -> assertThat(seen)
                .as("a run follows the last commit")
                .hasValue(written().size()));
    }

    @Test
    void aRequestAfterAHeldJobsTurnGetsOneRunOfItsOwn() {
        JobOptions unstarted = PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED);
        long held = jobs.enqueue(queue, 1, unstarted);

        whileOpen(() -> jobs.enqueue(queue, 2, unstarted), () -> {
            listen((number, job) -> ran.add(number));
            eventually(
                    () -> assertThat(database.number("select count(*) from rowcall_passed_over where job_id = ?", held))
                            .isOne());
            List<Long> later = jobs.enqueueAll(queue, List.of(3, 4), unstarted);
            assertThat(later).containsExactly(later.get(0), later.get(0));
            eventually(() -> assertThat(ran).containsExactly(3));
        });

        eventually(() -> assertThat(ran).containsExactly(3, 1));
    }

    /** Does the first in a transaction, and commits it once another thread has done the second. */
    private static void whileOpen(Runnable inside, Runnable meanwhile) {
        app.transactions().executeWithoutResult(transaction -> {
            inside.run();
            elsewhere(() -> {
                        meanwhile.run();
                        return true;
                    })
                    .orTimeout(2, TimeUnit.MINUTES)
                    .join();
        });
    }
}
