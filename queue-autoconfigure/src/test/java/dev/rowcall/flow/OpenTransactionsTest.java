package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.UniqueScope;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An application's transaction that stays open holds up only what it has touched. */
class OpenTransactionsTest extends SteppedTest {
    private static final String EVERY_SECOND = "* * * * * *";

    @BeforeEach
    void leaveHsqldbOut() {
        assumeLockedRowsCanBeSkipped();
    }

    @OnEachDatabase
    void aCancelledRunningJobThatHasDoneItsWorkWaitsAlone() {
        assertThat(cancelWhileOthersRun(DEFAULTS)).isEqualTo(JobStatus.DONE);
    }

    @OnEachDatabase
    void aCancelledTransactionalJobWaitsAloneAndIsRolledBack() {
        assertThat(cancelWhileOthersRun(TRANSACTIONAL)).isEqualTo(JobStatus.CANCELLED);
    }

    @OnEachDatabase
    void schedulesThatAreBeingSavedOrRunWaitAlone() {
        List<String> names =
                numbers(2).stream().map(number -> queue + "-" + number).toList();
        listen((number, job) -> ran.add(number));
        Runnable save = () -> names.forEach(name -> jobs.schedule(name, "@yearly", ZoneOffset.UTC, queue, 1));
        save.run();
        jobs.schedule(queue + "-run", EVERY_SECOND, ZoneOffset.UTC, queue + "-unheard", 2);
        app.jdbc()
                .update(
                        "update rowcall_schedule set next_run_at = ? where queue = ?",
                        database.time(now().plusSeconds(2)),
                        queue);

        whileOpen(
                () -> {
                    save.run();
                    jobs.cancel(admin.runSchedule(queue + "-run").orElseThrow());
                },
                () -> {
                    ran.clear();
                    jobs.schedule(queue, EVERY_SECOND, ZoneOffset.UTC, queue, 0);
                    skip(SECOND.multipliedBy(6));
                    assertThat(ran).containsExactly(0);
                });

        until(() -> assertThat(
                        database.number("select count(*) from rowcall_job where queue = ? and payload = '1'", queue))
                .isEqualTo(2));
    }

    @OnEachDatabase
    void aGroupWhoseFollowUpIsBeingCancelledWaitsAlone() {
        long held = jobs.enqueueGroup(queue, List.of(1), PLAIN.withFollowUp(queue, 2));
        jobs.enqueueGroup(queue, List.of(3), PLAIN.withFollowUp(queue, 4));
        long followUp = jobs.findGroup(held).orElseThrow().followUpId().orElseThrow();

        whileOpen(() -> jobs.cancel(followUp), () -> {
            listen((number, job) -> ran.add(number));
            until(() -> assertThat(ran).containsExactlyInAnyOrder(1, 3, 4));
        });

        until(() -> assertThat(jobs.findGroup(held).orElseThrow().finishedAt()).isPresent());
        assertThat(app.job(followUp).status()).isEqualTo(JobStatus.CANCELLED);
    }

    @OnEachDatabase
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
    void aPurgeGoesOnPastALockedJob() {
        app.jdbc()
                .update(
                        "insert into rowcall_job (queue, payload, status, status_date) select ?, '1', 'FAILED', '2020-01-01Z' from generate_series(1, 5100)",
                        queue);
        long first = database.number("select min(id) from rowcall_job");

        whileOpen(
                () -> jobs.retry(first),
                () -> assertThat(jobs.purge(queue, JobStatus.FAILED, Duration.ZERO))
                        .isEqualTo(5099));
    }

    @OnEachDatabase
    void aRequestAfterAHeldJobsTurnGetsOneRunOfItsOwn() {
        JobOptions unstarted = PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED);
        long held = jobs.enqueue(queue, 1, unstarted);

        whileOpen(() -> jobs.enqueue(queue, 2, unstarted), () -> {
            listen((number, job) -> ran.add(number));
            until(() -> assertThat(database.number("select count(*) from rowcall_passed_over where job_id = ?", held))
                    .isOne());
            List<Long> later = jobs.enqueueAll(queue, List.of(3, 4), unstarted);
            assertThat(later).containsExactly(later.get(0), later.get(0));
            until(() -> assertThat(ran).containsExactly(3));
        });

        until(() -> assertThat(ran).containsExactly(3, 1));
    }

    private JobStatus cancelWhileOthersRun(ListenerOptions options) {
        listen(options.withConcurrency(1).withMaxAttempts(1), (number, job) -> gate.pass());
        long id = jobs.enqueue(queue, 0);
        untilArrivals(1);
        jobs.enqueueAll(queue, numbers(50));

        whileOpen(() -> jobs.cancel(id), () -> {
            gate.open();
            untilCount(JobStatus.DONE, 50);
            assertThat(app.job(id).status()).isEqualTo(JobStatus.PROCESSING);
        });

        untilCount(JobStatus.PROCESSING, 0);
        return app.job(id).status();
    }
}
