package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
                        OffsetDateTime.now().plusSeconds(2),
                        queue);

        whileOpen(
                () -> {
                    save.run();
                    jobs.cancel(app.bean(Flow.class).runSchedule(queue + "-run").orElseThrow());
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
