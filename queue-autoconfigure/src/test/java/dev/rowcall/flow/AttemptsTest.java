package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAttempt;
import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.RetryAfterException;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.store.BelongingsRepository;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

class AttemptsTest extends FlowTest {

    @Test
    void aRetryAfterSetsTheNextRunAndSpendsAnAttemptWhateverItsCause() {
        listen(ListenerOptions.defaults().withNoRetryFor(IOException.class).withMaxAttempts(2), (hours, job) -> {
            throw new IllegalStateException(new RetryAfterException(Duration.ofHours(hours), new IOException("429")));
        });

        long later = jobs.enqueue(queue, 3);
        long overdue = jobs.enqueue(queue, -1);

        assertThat(app.awaitJob(overdue, JobStatus.FAILED).attempts()).isEqualTo(2);
        eventually(() -> assertThat(app.job(later).lastError()).isPresent());
        JobInfo waiting = app.job(later);
        assertThat(waiting.attempts()).isOne();
        assertThat(Duration.between(waiting.claimedAt().orElseThrow(), waiting.runAt()))
                .isBetween(Duration.ofHours(3), Duration.ofMinutes(181));
    }

    @Test
    void eachFailedSnoozedAndRecoveredRunIsKeptAndASuccessIsNot() {
        long troubled = jobs.enqueue(queue, 1);
        long smooth = jobs.enqueue(queue, 0);
        app.jdbc()
                .update(
                        "update rowcall_job set status = 'PROCESSING', lease_id = 7, attempts = 1, processed_by = 'dead' where id = ?",
                        troubled);
        new Stores(app).leases().recoverOrphans();

        listen((number, job) -> {
            ran.add(number);
            int runs = number * Collections.frequency(ran, 1);
            if (runs == 2) {
                job.snooze(Duration.ofMillis(1));
            }
            Assert.state(runs != 1 && runs != 3, "Failure " + runs + "!".repeat(5_000));
        });

        List<JobAttempt> history = app.awaitJob(troubled, JobStatus.DONE).history();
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
        app.awaitJob(smooth, JobStatus.DONE);
        assertThat(storedRuns(smooth)).isZero();
    }

    @Test
    void theHistoryKeepsItsBoundAndGoesWithItsJob() {
        listen(ListenerOptions.defaults().withMaxAttempts(30), (number, job) -> {
            throw new RetryAfterException(Duration.ZERO);
        });
        List<Long> ids = jobs.enqueueAll(queue, numbers(2));
        awaitCount(JobStatus.FAILED, 2);
        app.jdbc().update("delete from rowcall_job where id = ?", ids.get(1));

        new BelongingsPurgeTask(new Stores(app).database(), BelongingsRepository.Belongings.ATTEMPTS).runOnce();

        assertThat(app.job(ids.get(0)).history())
                .extracting(JobAttempt::number)
                .isEqualTo(numbers(31).subList(6, 31));
        assertThat(ids).map(this::storedRuns).containsExactly(25L, 0L);
    }

    @Test
    void aRetryAfterOfARecurringJobOutlastsItsNextTick() {
        listen((number, job) -> {
            ran.add(number);
            throw new RetryAfterException(Duration.ofHours(1));
        });

        jobs.schedule(queue, "* * * * * *", ZoneOffset.UTC, queue, 1);

        eventually(() -> assertThat(ran).isNotEmpty());
        throughout(Duration.ofMillis(1_500), () -> assertThat(ran).hasSize(1));
        jobs.unschedule(queue);
    }

    private long storedRuns(long job) {
        return app.jdbc().queryForObject("select count(*) from rowcall_attempt where job_id = ?", Long.class, job);
    }
}
