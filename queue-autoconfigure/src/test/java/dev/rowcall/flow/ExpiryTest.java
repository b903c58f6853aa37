package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.RetryAfterException;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

class ExpiryTest extends SteppedTest {

    private static final Duration BRIEFLY = Duration.ofMillis(100);

    @OnEachDatabase
    void aJobExpiresInAPausedQueueLetsItsSuccessorsGoAndRunsWhenItIsRetried() {
        listen((number, job) -> ran.add(number));
        jobs.pause(queue);
        jobs.enqueueGroup(
                queue,
                List.of(1, 2),
                PLAIN.withOrderKey("key").withExpiry(BRIEFLY).withFollowUp(queue, 3));
        long behind = jobs.enqueue(queue, 4, PLAIN.withOrderKey("key"));
        long notDue = jobs.enqueue(queue, 5, PLAIN.withExpiry(BRIEFLY).withDelay(HOUR));
        long alone = jobs.enqueue(queue, 6, PLAIN.withExpiry(BRIEFLY).withPartition("a"));

        JobInfo expired = until(alone, JobStatus.CANCELLED);

        assertThat(expired.expired()).isTrue();
        assertThat(expired.lastError().orElseThrow()).contains("expired");
        until(behind, JobStatus.READY);
        jobs.retry(alone);
        advance(A_WHILE);
        assertThat(app.job(alone).status()).isEqualTo(JobStatus.READY);
        jobs.resume(queue);
        until(() -> assertThat(ran).containsExactlyInAnyOrder(3, 4, 6));
        assertThat(jobs.cancel(notDue)).isTrue();
        assertThat(app.job(notDue).expired()).isFalse();
    }

    @OnEachDatabase
    void aWorkerDoesNotStartAJobThatTheTaskHasNotSeenTo() {
        JobOptions late = PLAIN.withRunAt(now().minusSeconds(60)).withExpiry(Duration.ofSeconds(30));
        long id = app.transactions().execute(open -> {
            long enqueued = jobs.enqueue(queue, 1, late.withOrderKey("key"));
            app.jdbc().update("delete from rowcall_todo where subject = ?", Long.toString(enqueued));
            return enqueued;
        });
        jobs.enqueue(queue, 2, PLAIN.withOrderKey("key"));

        listen((number, job) -> ran.add(number));

        assertThat(until(id, JobStatus.CANCELLED))
                .extracting(JobInfo::expired, JobInfo::attempts)
                .containsExactly(true, 0);
        until(() -> assertThat(ran).containsExactly(2));
    }

    @OnEachDatabase
    void aJobThatHasStartedNeverExpires() {
        listen((number, job) -> {
            if (ran.add(number) && Collections.frequency(ran, number) == 1) {
                job.snooze(HOUR);
                if (number == 2) {
                    throw new RetryAfterException(HOUR);
                }
            }
        });
        List<Long> ids = jobs.enqueueAll(queue, List.of(1, 2), PLAIN.withExpiry(HOUR));
        until(() -> assertThat(ids).allMatch(id -> !app.job(id).history().isEmpty()));

        skip(HOUR.multipliedBy(3));

        untilCount(JobStatus.DONE, 2);
    }
}
