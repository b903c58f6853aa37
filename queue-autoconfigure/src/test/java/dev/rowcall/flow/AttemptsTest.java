package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.RetryAfterException;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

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
}
