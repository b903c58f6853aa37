package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Rows;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RetentionTest extends DatabaseTest {

    @Test
    void doneAndCancelledJobsGoAfterTheirRetentionAndFailedOnesStay() {
        start().close();
        insertEnded("DONE", 12_000, "25 hours");
        insertEnded("DONE", 1, "23 hours");
        insertEnded("CANCELLED", 1, "25 hours");
        insertEnded("FAILED", 1, "400 days");

        start();

        eventually(() -> assertThat(database.texts("select status from rowcall_job order by 1"))
                .containsExactly("DONE", "FAILED"));
    }

    @Test
    void failedJobsCanHaveARetentionOfTheirOwn() {
        start().close();
        insertEnded("FAILED", 2, "8 days");
        insertEnded("FAILED", 1, "6 days");

        start("rowcall.failed-retention=7d");

        eventually(() -> assertThat(jobsIn("FAILED")).isOne());
    }

    @Test
    void aQueueCanHaveRetentionsOfItsOwn() {
        start().close();
        insertEnded("DONE", 3, "25 hours");
        insertEnded("FAILED", 3, "2 hours");
        database.jdbc().update("update rowcall_job set queue = (array['work', 'audit-log', 'brief'])[id % 3 + 1]");

        App app = start(
                "rowcall.queues.audit-log.retention=7d",
                "rowcall.queues.brief.retention=0",
                "rowcall.queues.brief.failed-retention=1h");
        Stream.of("work", "brief").forEach(queue -> {
            app.listeners().register(queue, Integer.class, (number, job) -> {});
            app.jobs().enqueue(queue, 1);
        });

        eventually(() -> assertThat(database.texts("select queue || ' ' || status from rowcall_job"))
                .containsExactlyInAnyOrder("audit-log DONE", "audit-log FAILED", "work FAILED", "work DONE"));
    }

    @Test
    void withNoRetentionAJobIsDeletedAsItCompletes() {
        App app = start("rowcall.retention=0");
        AtomicInteger runs = new AtomicInteger();
        Rows.JOBS.listen(app, (number, job) -> runs.incrementAndGet());

        Rows.JOBS.add(app, 50);

        eventually(() -> assertThat(Rows.JOBS.total(database, "count(*)")).isZero());
        assertThat(runs).hasValue(50);
    }

    @Test
    void purgeDeletesOneStatusOfOneQueue() {
        JobQueue jobs = start().jobs();
        insertEnded("FAILED", 5_001, "2 hours");
        insertEnded("FAILED", 1, "1 minute");

        assertThat(jobs.purge("other", JobStatus.FAILED, Duration.ZERO)).isZero();
        assertThat(jobs.purge("work", JobStatus.FAILED, Duration.ofHours(1))).isEqualTo(5_001);
        assertThat(jobsIn("FAILED")).isOne();
        assertThatIllegalArgumentException().isThrownBy(() -> jobs.purge("work", JobStatus.READY, Duration.ZERO));
    }

    @Test
    void finishedNewslettersCanHaveARetentionOfTheirOwn() {
        start().close();
        database.jdbc().execute("""
                insert into newsletter values (1, 'old', 'SENT', now() - interval '9 days'), (2, 'new', 'SENT', now()),
                    (3, 'reopened', 'SENT', now() - interval '9 days'), (4, 'draft', 'DRAFT', now() - interval '9 days');
                insert into newsletter_recipient values (1, 'a@example.com', 'SENT'), (3, 'a@example.com', 'NOT_SENT')""");

        start("rowcall.newsletter.retention=7d");

        eventually(() -> assertThat(database.texts("select newsletter_content from newsletter"))
                .containsExactlyInAnyOrder("new", "reopened", "draft"));
    }

    private void insertEnded(String status, int count, String ago) {
        database.jdbc().update("""
                insert into rowcall_job (queue, payload, status, status_date)
                select 'work', '1', ?, now() - ?::interval from generate_series(1, ?)""", status, ago, count);
    }
}
