package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobContext;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.Log;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.health.contributor.Status;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/** Handlers and payloads that misbehave. */
@Tag("slow")
class HandlerFaultsTest extends DatabaseTest {

    @Test
    void anUnreadablePayloadFailsAloneAndCanBeRetried() {
        App app = start();
        List<Object> payloads = new ArrayList<>(numbers(100));
        payloads.set(42, Map.of("not", "a number"));
        long unreadable = app.jobs().enqueueAll("work", payloads).get(42);

        Rows.JOBS.listen(app, (number, job) -> {});

        JobInfo failed = app.awaitJob(unreadable, JobStatus.FAILED);
        assertThat(failed.payload()).isEqualTo("{\"not\":\"a number\"}");
        assertThat(failed.lastError().orElseThrow()).contains("cannot be read as java.lang.Integer");
        Rows.JOBS.awaitDone(database, 99);
        app.close();

        App mended = start();
        mended.listeners().register("work", JsonNode.class, (json, job) -> {});
        assertThat(mended.jobs().retry(unreadable)).isTrue();
        Rows.JOBS.awaitDone(database, 100);
    }

    @Test
    void awkwardCharactersInAPayloadOrHeaderArriveWhole() {
        App app = start();
        Queue<String> arrived = new ConcurrentLinkedQueue<>();
        app.listeners()
                .register(
                        "work",
                        String.class,
                        (text, job) ->
                                arrived.addAll(List.of(text, job.headers().get("h"))));
        String text = "NUL \0, half a pair " + (char) 0xD800 + ", a whole one 🙂, \\ \" ' {a,b}";

        app.jobs().enqueueAll("work", List.of(text, text), JobOptions.defaults().withHeader("h", text));

        eventually(() -> assertThat(arrived).hasSize(4).containsOnly(text));
    }

    @ParameterizedTest
    @CsvSource({"JOBS, UTF8", "RECIPIENTS, UTF8", "JOBS, LATIN1"})
    void aFailureIsRecordedWhateverItsMessageHolds(Rows rows, String encoding) {
        database = closing(
                new TestDatabase(TestDatabase.sharedServer(), "template template0 locale 'C' encoding " + encoding));
        App app = start("rowcall.defaults.max-attempts=1");
        rows.listen(app, (number, job) -> {
            throw new IllegalStateException("before \0 李 after" + "!".repeat(1_000_000));
        });

        rows.add(app, 1);

        eventually(() -> assertThat(rows.inStatus(database, "FAILED")).isOne());
        assertThat(database.texts("select last_error from " + rows.table()).get(0))
                .contains("before", "after")
                .hasSizeLessThan(8_001);
    }

    @ParameterizedTest
    @ValueSource(ints = {31, 64, 1_000, Integer.MAX_VALUE - 1})
    void theDelayOfALateAttemptStaysWithinItsCap(int attempt) {
        App app = start("rowcall.defaults.max-attempts=" + Integer.MAX_VALUE);
        Rows.JOBS.insert(database, 0, 20);
        database.jdbc().update("update rowcall_job set attempts = ?", attempt - 1);

        Rows.JOBS.listen(app, (number, job) -> Assert.state(false, "always"));

        eventually(
                () -> assertThat(Rows.JOBS.total(database, "count(last_error)")).isEqualTo(20));
        assertThat(database.jdbc()
                        .queryForList("select extract(epoch from run_at - status_date) from rowcall_job", Double.class))
                .allMatch(seconds -> seconds >= 2_700 && seconds <= 3_600)
                .satisfies(
                        delays -> assertThat(Set.copyOf(delays)).as("jittered").hasSizeGreaterThan(10));
    }

    static class BreakableDataSource implements BeanPostProcessor {
        final AtomicInteger errorsToThrow = new AtomicInteger();

        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            return !(bean instanceof DataSource pool)
                    ? bean
                    : new DelegatingDataSource(pool) {
                        @Override
                        public Connection getConnection() throws SQLException {
                            if (StackWalker.getInstance()
                                            .walk(frames -> frames.anyMatch(frame ->
                                                    frame.getClassName().endsWith(".TableStore")))
                                    && errorsToThrow.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                                throw new NoClassDefFoundError("from the pool");
                            }
                            return super.getConnection();
                        }
                    };
        }
    }

    @ParameterizedTest
    @EnumSource
    void errorsAndStrayInterruptsCostNoWorker(Rows rows) {
        BreakableDataSource pool = new BreakableDataSource();
        App app = start(pool, "rowcall.defaults.concurrency=4", "rowcall.defaults.max-attempts=1");
        Log log = closing(new Log()).attach();
        Gate gate = closing(new Gate());
        rows.listen(app, (number, job) -> {
            if (number == 20) {
                pool.errorsToThrow.set(4);
            }
            if (number >= 40) {
                gate.pass();
            } else if (number % 2 == 0) {
                throw new StackOverflowError("from the handler");
            }
            Thread.currentThread().interrupt();
        });

        rows.add(app, 44);

        gate.awaitArrivals(4);
        gate.open();
        rows.awaitDone(database, 24);
        assertThat(rows.inStatus(database, "FAILED")).isEqualTo(20);
        assertThat(String.join("\n", log.warnings())).contains("from the pool", "from the handler");
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerThatHangsKeepsItsSlotAndFailsWhenItReturns(Rows rows) {
        App app = start(
                "rowcall.defaults.concurrency=1", "rowcall.defaults.timeout=200ms", "rowcall.defaults.max-attempts=1");
        Gate gate = closing(new Gate());
        AtomicBoolean told = new AtomicBoolean();
        rows.listen(app, (number, job) -> {
            if (number == 0) {
                gate.passIgnoringInterrupts();
                told.set(Thread.currentThread().isInterrupted() && job.isStopRequested());
            }
        });

        rows.add(app, 2);

        eventually(() -> assertThat(app.health().getStatus()).isEqualTo(Status.DOWN));
        assertThat(rows.inStatus(database, "PROCESSING")).isOne();
        assertThat(rows.ready(database)).isOne();
        gate.open();
        rows.awaitDone(database, 1);
        assertThat(told).isTrue();
        assertThat(database.texts("select max(last_error) from " + rows.table()).get(0))
                .contains("timeout of 200 ms", "Gate.pass");
        assertThat(rows.inStatus(database, "FAILED")).isOne();
        assertThat(app.health().getStatus()).isEqualTo(Status.UP);
    }

    @Test
    void aHungSuspectGivesUpItsTurnAtItsTimeout() {
        App app = start("rowcall.defaults.timeout=600ms", "rowcall.defaults.max-attempts=1");
        Rows.JOBS.insert(database, 0, 2);
        database.jdbc().update("update rowcall_job set recoveries = 2, crashes = 1");
        Gate gate = closing(new Gate());
        Queue<JobContext> started = new ConcurrentLinkedQueue<>();
        Queue<Boolean> alone = new ConcurrentLinkedQueue<>();

        Rows.JOBS.listen(app, (number, job) -> {
            alone.add(started.stream().allMatch(JobContext::isStopRequested));
            started.add(job);
            gate.passIgnoringInterrupts();
        });

        gate.awaitArrivals(2);
        assertThat(alone).containsExactly(true, true);
    }

    @Test
    void aTransactionalJobThatAlwaysLosesItsConnectionSpendsItsAttempts() {
        App app = start(QUICK_RETRIES, "rowcall.defaults.max-attempts=2");
        Rows.JOBS.listen(
                app.listeners(),
                ListenerOptions.defaults().withTransactional(true),
                (number, job) -> database.administer("select pg_terminate_backend(%d, 5000)"
                        .formatted(app.jdbc().queryForObject("select pg_backend_pid()", Integer.class))));

        assertThat(app.awaitJob(app.jobs().enqueue("work", 1), JobStatus.FAILED).attempts())
                .isEqualTo(2);
    }

    @Test
    void jobsOfAQueueThatThisNodeDoesNotKnowWait() {
        App old = start("rowcall.poll-interval=20ms");
        Rows.JOBS.listen(old, (number, job) -> {});

        long id = old.jobs().enqueue("new-in-the-next-release", 1);
        old.awaitJob(old.jobs().enqueue("work", 1), JobStatus.DONE);

        throughout(
                Duration.ofMillis(300), () -> assertThat(old.job(id).attempts()).isZero());
        start().listeners().register("new-in-the-next-release", Integer.class, (number, job) -> {});
        assertThat(old.awaitJob(id, JobStatus.DONE).attempts()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aCommitThatFailsOnADeferredConstraintIsRetried(Rows rows) {
        database.jdbc().execute("create table ledger (attempt int unique deferrable initially deferred)");
        App app = start(QUICK_RETRIES);
        rows.listen(
                app.listeners(),
                ListenerOptions.defaults().withTransactional(true),
                (number, job) -> app.jdbc()
                        .update(
                                "insert into ledger select ? from generate_series(?, 2)",
                                job.attempt(),
                                job.attempt()));

        rows.add(app, 1);

        rows.awaitDone(database, 1);
        assertThat(database.texts("select attempt from ledger")).containsExactly("2");
        assertThat(database.texts("select last_error from " + rows.table()).get(0))
                .contains("duplicate key");
    }
}
