package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import java.time.ZoneOffset;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class RecurringFailuresTest extends DatabaseTest {
    @Test
    void aRetryNeverWaitsPastTheNextTickThoughOtherJobsOfTheQueueDo() {
        App app = start(LeanApplication.class, "rowcall.defaults.initial-backoff=1h");
        Queue<Integer> ran = new ConcurrentLinkedQueue<>();
        Rows.JOBS.listen(app, (number, job) -> {
            ran.add(number);
            throw new IllegalStateException("The upstream is down");
        });
        app.jobs().enqueue("work", 1, JobOptions.defaults().withUniqueKey("plain"));

        app.jobs().schedule("often", "* * * * * *", ZoneOffset.UTC, "work", 0);

        eventually(() -> assertThat(ran).filteredOn(number -> number == 0).hasSizeGreaterThan(3));
        assertThat(ran).containsOnlyOnce(1);
    }
}
