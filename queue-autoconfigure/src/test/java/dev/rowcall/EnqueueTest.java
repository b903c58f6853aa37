package dev.rowcall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EnqueueTest extends DatabaseTest {

    record Invoice(int number, String customer) {}

    private final App app = start("rowcall.node=north");
    private final JobQueue jobs = app.jobs();

    @Test
    void aJobExistsExactlyWhenItsTransactionCommits() {
        long rolledBack = app.transactions().execute(transaction -> {
            transaction.setRollbackOnly();
            return jobs.enqueue("invoices", new Invoice(1, "A"));
        });
        long committed = app.transactions().execute(transaction -> {
            long id = jobs.enqueue(
                    "invoices", new Invoice(2, "B"), JobOptions.defaults().withHeader("tenant", "t1"));
            assertThat(jobs.find(id)).as("inside the transaction").isPresent();
            assertThat(jobsIn("READY")).as("from outside").isZero();
            return id;
        });

        assertThat(jobs.find(rolledBack)).isEmpty();
        JobInfo job = app.job(committed);
        assertThat(job.status()).isEqualTo(JobStatus.READY);
        assertThat(job.payload()).isEqualTo("{\"number\":2,\"customer\":\"B\"}");
        assertThat(job.headers()).containsExactly(entry("tenant", "t1"));
        assertThat(job.enqueuedBy()).isEqualTo("north");
        assertThat(job.attempts()).isZero();
        assertThat(job.finishedAt()).isEmpty();
    }

    @Test
    void aBulkEnqueueReturnsIdsInTheOrderOfItsPayloads() {
        List<Long> ids = jobs.enqueueAll("work", numbers(25_000));

        assertThat(ids)
                .isEqualTo(
                        database.jdbc().queryForList("select id from rowcall_job order by payload::int", Long.class));
        assertThat(jobs.enqueueAll("work", List.of())).isEmpty();
    }

    @Test
    void aDelayCountsFromTheEnqueueAndARunTimeIsKept() {
        Instant noon = Instant.parse("2040-03-25T12:00:00.123456Z");

        JobInfo delayed = app.job(jobs.enqueue("work", 1, JobOptions.defaults().withDelay(Duration.ofDays(200))));
        JobInfo timed = app.job(jobs.enqueue("work", 1, JobOptions.defaults().withRunAt(noon)));

        assertThat(Duration.between(delayed.enqueuedAt(), delayed.runAt())).isEqualTo(Duration.ofDays(200));
        assertThat(timed.runAt()).isEqualTo(noon);
    }

    @Test
    void badInputIsNamedAndLeavesTheCallersTransactionUsable() {
        List<Object> cyclic = new ArrayList<>();
        cyclic.add(cyclic);
        Map<String, Runnable> calls = Map.of(
                "name is blank", () -> jobs.enqueue(" ", 1),
                "65 characters", () -> jobs.enqueue("q".repeat(65), 1),
                "'Invoices' is invalid", () -> jobs.enqueue("Invoices", 1),
                "takes recipients", () -> jobs.enqueue("newsletter", 1),
                "is null", () -> jobs.enqueueAll("work", Arrays.asList(1, null)),
                "java.lang.Object, cannot be written", () -> jobs.enqueue("work", new Object()),
                "ArrayList, cannot be written", () -> jobs.enqueue("work", cyclic),
                "more than 1048576 bytes", () -> jobs.enqueueAll("work", List.of("small", "é".repeat(524_288))),
                "more than 8192 bytes",
                        () -> jobs.enqueue("work", 1, JobOptions.defaults().withHeader("h", "x".repeat(9_000))),
                "delay must be", () -> JobOptions.defaults().withDelay(Duration.ofSeconds(-1)));

        app.transactions().executeWithoutResult(transaction -> {
            calls.forEach((message, call) ->
                    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message));
            jobs.enqueue("work", "x".repeat(1_048_574));
        });

        assertThat(jobsIn("READY")).isOne();
    }

    @Test
    void aWaitingJobCanBeCancelledAndRetried() {
        long id = jobs.enqueue("work", 1, JobOptions.defaults().withDelay(Duration.ofHours(1)));

        assertThat(jobs.retry(id)).isFalse();
        assertThat(jobs.cancel(id)).isTrue();
        assertThat(jobs.cancel(id)).isFalse();
        assertThat(app.job(id).status()).isEqualTo(JobStatus.CANCELLED);

        Gate gate = closing(new Gate());
        app.listeners().register("work", Integer.class, (number, job) -> gate.pass());
        assertThat(jobs.retry(id)).isTrue();
        gate.awaitArrivals(1);

        assertThat(jobs.cancel(id + 1)).as("no job").isFalse();
    }

    @Test
    void sqlEnqueuesWithNamedOptions() {
        long plain = database.number("select rowcall_enqueue('invoices', '{\"number\": 7}')");
        long tuned = database.number("""
                select rowcall_enqueue('invoices', jsonb_build_object('number', 8), delay => '5 minutes', priority => 3,
                                       headers => '{"tenant": "t1"}', notify => false)""");

        assertThat(app.job(plain).payload()).isEqualTo("{\"number\": 7}");
        JobInfo job = app.job(tuned);
        assertThat(job.priority()).isEqualTo(3);
        assertThat(job.headers()).containsEntry("tenant", "t1");
        assertThat(Duration.between(job.enqueuedAt(), job.runAt())).hasMinutes(5);
    }

    @Test
    void sqlRefusesBadInputByName() {
        Map.of(
                        "'Bad Name', '1'", "queue name 'Bad Name'",
                        "'newsletter', '1'", "newsletter_recipient",
                        "'work', '{oops'", "json",
                        "'work', repeat('1', 1048577)", "limit is 1048576",
                        "'work', '1', run_at => 'infinity'", "run time",
                        "'work', '1', headers => '{\"a\": [\"b\"]}'", "object of strings")
                .forEach((arguments, message) -> assertThatThrownBy(
                                () -> database.number("select rowcall_enqueue(" + arguments + ")"))
                        .rootCause()
                        .hasMessageContaining(message));
        assertThat(jobsIn("READY")).isZero();
    }
}
