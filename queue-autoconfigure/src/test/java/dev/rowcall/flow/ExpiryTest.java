package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.RetryAfterException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExpiryTest extends FlowTest {

    private static final Duration BRIEFLY = Duration.ofMillis(100);

    @Test
    void aJobExpiresInAPausedQueueLetsItsSuccessorsGoAndRunsWhenItIsRetried() {
        listen((number, job) -> ran.add(number));
        jobs.pause(queue);
        jobs.enqueueGroup(
                queue,
                List.of(1, 2),
                PLAIN.withOrderKey("key").withExpiry(BRIEFLY).withFollowUp(queue, 3));
        long behind = jobs.enqueue(queue, 4, PLAIN.withOrderKey("key"));
        long notDue = jobs.enqueue(queue, 5, PLAIN.withExpiry(BRIEFLY).withDelay(Duration.ofHours(1)));
        long alone = jobs.enqueue(queue, 6, PLAIN.withExpiry(BRIEFLY).withPartition("a"));

        JobInfo expired = app.awaitJob(alone, JobStatus.CANCELLED);

        assertThat(expired.expired()).isTrue();
        assertThat(expired.lastError().orElseThrow()).contains("expired");
        app.awaitJob(behind, JobStatus.READY);
        jobs.retry(alone);
        throughout(
                BRIEFLY.multipliedBy(3),
                () -> assertThat(app.job(alone).status()).isEqualTo(JobStatus.READY));
        jobs.resume(queue);
        eventually(() -> assertThat(ran).containsExactlyInAnyOrder(3, 4, 6));
        assertThat(jobs.cancel(notDue)).isTrue();
        assertThat(app.job(notDue).expired()).isFalse();
    }

    @Test
    void aWorkerDoesNotStartAJobThatTheTaskHasNotSeenTo() {
        JobOptions late = PLAIN.withRunAt(Instant.now().minusSeconds(60)).withExpiry(Duration.ofSeconds(30));
        long id = app.transactions().execute(open -> {
            long enqueued = jobs.enqueue(queue, 1, late.withOrderKey("key"));
            app.jdbc().update("delete from rowcall_expiry where job_id = ?", enqueued);
            return enqueued;
        });
        jobs.enqueue(queue, 2, PLAIN.withOrderKey("key"));

        listen((number, job) -> ran.add(number));

        assertThat(app.awaitJob(id, JobStatus.CANCELLED))
                .extracting(JobInfo::expired, JobInfo::attempts)
                .containsExactly(true, 0);
        eventually(() -> assertThat(ran).containsExactly(2));
    }

    @Test
    void aJobThatHasStartedNeverExpires() {
        Duration hour = Duration.ofHours(1);
        listen((number, job) -> {
            if (ran.add(number) && Collections.frequency(ran, number) == 1) {
                job.snooze(hour);
                if (number == 2) {
                    throw new RetryAfterException(hour);
                }
            }
        });
        List<Long> ids = jobs.enqueueAll(queue, List.of(1, 2), PLAIN.withExpiry(hour));
        eventually(() -> assertThat(ids).allMatch(id -> !app.job(id).history().isEmpty()));

        app.jdbc().update("update rowcall_job set run_at = ? where queue = ?", database.time(Instant.EPOCH), queue);

        awaitCount(JobStatus.DONE, 2);
    }
}
