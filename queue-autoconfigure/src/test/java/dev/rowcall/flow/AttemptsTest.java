package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowcall.JobAttempt;
import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.RetryAfterException;
import dev.rowcall.engine.Engine;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import dev.rowcall.testsupport.Ports;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;

class AttemptsTest extends SteppedTest {

    @Test
    void aRetryAfterSetsTheNextRunAndSpendsAnAttemptWhateverItsCause() {
        listen(DEFAULTS.withNoRetryFor(IOException.class).withMaxAttempts(2), (hours, job) -> {
            throw new IllegalStateException(new RetryAfterException(Duration.ofHours(hours), new IOException("429")));
        });

        long later = jobs.enqueue(queue, 3);
        long overdue = jobs.enqueue(queue, -1);

        assertThat(until(overdue, JobStatus.FAILED).attempts()).isEqualTo(2);
        until(() -> assertThat(app.job(later).lastError()).isPresent());
        JobInfo waiting = app.job(later);
        assertThat(waiting.attempts()).isOne();
        assertThat(Duration.between(waiting.claimedAt().orElseThrow(), waiting.runAt()))
                .isBetween(Duration.ofHours(3), Duration.ofHours(3).plus(SECOND));
    }

    @OnEachDatabase
    void eachFailedSnoozedAndRecoveredRunIsKeptAndASuccessIsNot() {
        long troubled = jobs.enqueue(queue, 1);
        long smooth = jobs.enqueue(queue, 0);
        app.jdbc()
                .update(
                        "update rowcall_job set status = 'PROCESSING', lease_id = 7, attempts = 1, processed_by = 'dead', claimed_at = run_at where id = ?",
                        troubled);
        until(troubled, JobStatus.READY);

        listen((number, job) -> {
            ran.add(number);
            int runs = number * Collections.frequency(ran, 1);
            if (runs == 2) {
                job.snooze(Duration.ofMillis(1));
            }
            Assert.state(runs != 1 && runs != 3, "Failure " + runs + "!".repeat(5_000));
        });

        List<JobAttempt> history = until(troubled, JobStatus.DONE).history();
        assertThat(history)
                .extracting(run -> run.ending() + " " + run.number())
                .containsExactly("RECOVERED 1", "FAILED 1", "SNOOZED 2", "FAILED 2");
        assertThat(history.get(0).node()).isEqualTo("dead");
        assertThat(history.get(3).node())
                .isEqualTo(app.job(troubled).processedBy().orElseThrow());
        assertThat(history.get(1).error().orElseThrow()).contains("Failure 1").hasSize(2_000);
        assertThat(history.get(2).error()).isEmpty();
        assertThat(history.stream().flatMap(run -> Stream.of(run.claimedAt(), run.endedAt())))
                .isSorted();
        until(smooth, JobStatus.DONE);
        assertThat(storedRuns(smooth)).isZero();
    }

    @OnEachDatabase
    void theHistoryKeepsItsBoundAndGoesWithItsJob() {
        listen(DEFAULTS.withMaxAttempts(30), (number, job) -> {
            throw new RetryAfterException(Duration.ZERO);
        });
        List<Long> ids = jobs.enqueueAll(queue, numbers(2));
        untilCount(JobStatus.FAILED, 2);
        app.jdbc().update("delete from rowcall_job where id = ?", ids.get(1));

        until(() -> assertThat(storedRuns(ids.get(1))).isZero());

        assertThat(app.job(ids.get(0)).history())
                .extracting(JobAttempt::number)
                .isEqualTo(numbers(31).subList(6, 31));
        assertThat(ids).map(this::storedRuns).containsExactly(25L, 0L);
    }

    @Test
    void aRetryNeverWaitsPastTheNextTickThoughOtherJobsOfTheQueueDo() {
        configure("initial-backoff=1h");
        listen((number, job) -> {
            ran.add(number);
            throw new IllegalStateException("The upstream is down");
        });
        jobs.enqueue(queue, 1, PLAIN.withUniqueKey("plain"));

        jobs.schedule("often", "* * * * * *", ZoneOffset.UTC, queue, 0);

        until(() -> assertThat(ran).filteredOn(number -> number == 0).hasSizeGreaterThan(3));
        assertThat(ran).containsOnlyOnce(1);
    }

    @Test
    void aRetryAfterOfARecurringJobOutlastsItsNextTick() {
        listen((number, job) -> {
            ran.add(number);
            throw new RetryAfterException(HOUR);
        });

        jobs.schedule(queue, "* * * * * *", ZoneOffset.UTC, queue, 1);

        until(() -> assertThat(ran).isNotEmpty());
        advance(A_WHILE);
        assertThat(ran).hasSize(1);
    }

    @OnEachDatabase
    void anOutcomeThatTheDatabaseRefusesAffectsOnlyItsJobAndIsShown() {
        List<Long> ids = jobs.enqueueAll(queue, numbers(20));
        app.jdbc()
                .execute(
                        "alter table rowcall_job add constraint planned check ((payload <> '3' or status <> 'DONE') and (payload <> '7' or status = 'READY' or status = 'PROCESSING'))");
        try {
            listen((number, job) -> {});

            untilCount(JobStatus.DONE, 18);
            assertThat(until(ids.get(3), JobStatus.FAILED).lastError().orElseThrow())
                    .contains("refuses to store")
                    .containsIgnoringCase("planned");
            until(jobs.enqueue(queue, 20), JobStatus.DONE);
            until(() -> assertThat(worker().bean(Engine.class).problems())
                    .singleElement()
                    .asString()
                    .contains("job " + ids.get(7)));
        } finally {
            app.jdbc().execute("alter table rowcall_job drop constraint planned");
        }
        until(ids.get(7), JobStatus.FAILED);
        assertThat(worker().bean(Engine.class).problems()).isEmpty();
    }

    @Test
    void aPayloadFarPastTheLimitThatAProgramHasInsertedFailsUnread() {
        app.jdbc().update("insert into rowcall_job (queue, payload) values (?, '1' || repeat(' ', 15000000))", queue);
        long small = jobs.enqueue(queue, 2);

        listen((number, job) -> ran.add(number));

        until(small, JobStatus.DONE);
        untilCount(JobStatus.FAILED, 1);
        assertThat(ran).containsExactly(2);
        assertThat(database.texts("select max(last_error) from rowcall_job").get(0))
                .contains("15000001 bytes", "not read");
    }

    @Test
    void aSecondDatabaseThatIsDownCostsATransactionalListenerItsAttempts() {
        TransactionTemplate other = new TransactionTemplate(new JdbcTransactionManager(
                new DriverManagerDataSource("jdbc:postgresql://127.0.0.1:" + Ports.next() + "/other")));
        listen(TRANSACTIONAL.withMaxAttempts(2), (number, job) -> other.executeWithoutResult(open -> {}));

        JobInfo job = until(jobs.enqueue(queue, 1), JobStatus.FAILED);

        assertThat(job.attempts()).isEqualTo(2);
        assertThat(job.lastError().orElseThrow()).contains("refused");
    }

    @Test
    void aListenerThatCatchesWhatHasDoomedItsTransactionIsNotRetried() {
        Runnable catchADecline =
                () -> catchThrowable(() -> worker().transactions().executeWithoutResult(inner -> {
                    ran.add(0);
                    throw new IllegalStateException("Declined");
                }));
        listen(TRANSACTIONAL, (number, job) -> catchADecline.run());
        worker().listeners()
                .register(
                        "annotated",
                        Integer.class,
                        (number, job) -> worker().transactions().executeWithoutResult(own -> catchADecline.run()));
        worker().listeners().registerWorkflow("steps", Integer.class, DEFAULTS, (number, flow) -> {
            flow.transactionalStep("charge", catchADecline::run);
            return null;
        });

        assertThat(Stream.of(queue, "steps")
                        .map(name -> until(jobs.enqueue(name, 1), JobStatus.FAILED)
                                .lastError()
                                .orElseThrow()))
                .allMatch(error -> error.contains("marked rollback-only") && error.contains("noRollbackFor"));
        until(jobs.enqueue("annotated", 1), JobStatus.FAILED);
        assertThat(ran).hasSize(3);
    }

    private long storedRuns(long job) {
        return app.jdbc().queryForObject("select count(*) from rowcall_attempt where job_id = ?", Long.class, job);
    }
}
