package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.QueueSettings;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Manual;
import dev.rowcall.harness.Rows;
import dev.rowcall.task.Backoff;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.TransactionSynchronizationManager;

class ListenerTest extends DatabaseTest {

    record Invoice(int number, LocalDate due, int addedLater) {}

    static class Invoices {
        final Queue<Object> seen = new ConcurrentLinkedQueue<>();

        @QueueListener("${invoices.queue:invoices}")
        void render(List<Invoice> invoices, JobContext job) {
            seen.addAll(List.of(invoices, job.id(), job.queue(), job.attempt(), job.headers()));
        }
    }

    @Test
    void aMethodGetsItsTypedPayloadAndContextEvenIfTheTypeHasChangedSince() {
        App app = start(Invoices.class, "rowcall.node=north");

        long id = app.jobs()
                .enqueue(
                        "invoices",
                        List.of(Map.of("number", 7, "due", LocalDate.of(2030, 1, 31))),
                        JobOptions.defaults().withHeader("tenant", "t1"));

        JobInfo job = app.awaitJob(id, JobStatus.DONE);
        assertThat(app.bean(Invoices.class).seen)
                .containsExactly(
                        List.of(new Invoice(7, LocalDate.of(2030, 1, 31), 0)),
                        id,
                        "invoices",
                        1,
                        Map.of("tenant", "t1"));
        assertThat(job.attempts()).isOne();
        assertThat(job.processedBy()).contains("north");
        assertThat(job.finishedAt().orElseThrow()).isAfter(job.claimedAt().orElseThrow());
    }

    static class Tuned {
        @QueueListener(value = "tuned", concurrency = "${workers}", maxAttempts = "5", timeout = "2m")
        void run(int number) {}
    }

    @Test
    void queuePropertiesOverrideTheAnnotationWhichOverridesTheDefaults() {
        App app = start(
                Tuned.class,
                "workers=8",
                "rowcall.queues.tuned.max-attempts=2",
                "rowcall.defaults.max-attempts=9",
                "rowcall.defaults.concurrency=3",
                "rowcall.defaults.batch-size=70");

        assertThat(app.bean(Engine.class).queues().get("tuned").settings())
                .isEqualTo(new QueueSettings(
                        8,
                        70,
                        1,
                        2,
                        3,
                        Duration.ofMinutes(2),
                        new Backoff(Duration.ofSeconds(2), 2, Duration.ofHours(1)),
                        List.of(UnexpectedRollbackException.class)));
    }

    @Test
    void aDisabledQueueAndANodeThatOnlyEnqueuesRunNothing() {
        start(Invoices.class, "rowcall.queues.invoices.enabled=false");
        App app = start(Invoices.class, "rowcall.worker.enabled=false");

        long id = app.jobs().enqueue("invoices", List.of());

        throughout(Duration.ofMillis(1_200), () -> assertThat(jobsIn("READY")).isOne());
        start(Invoices.class).awaitJob(id, JobStatus.DONE);
    }

    @Test
    void higherPrioritiesRunFirstAndEqualOnesInOrder() {
        App app = start("rowcall.defaults.concurrency=1");
        for (int number : List.of(0, 10, -5, 11, 1, 20)) {
            app.jobs().enqueue("work", number, JobOptions.defaults().withPriority(Math.floorDiv(number, 10)));
        }
        Queue<Integer> order = new ConcurrentLinkedQueue<>();

        Rows.JOBS.listen(app, (number, job) -> order.add(number));

        eventually(() -> assertThat(order).containsExactly(20, 10, 11, 0, 1, -5));
    }

    static class Flaky {
        final Queue<JobFailedEvent> failures = new ConcurrentLinkedQueue<>();
        final Queue<Integer> attempts = new ConcurrentLinkedQueue<>();
        volatile boolean mended;

        @QueueListener(value = "flaky", maxAttempts = "3", noRetryFor = ArithmeticException.class)
        void run(String how, JobContext job) throws IOException {
            attempts.add(job.attempt());
            if (!mended) {
                throw switch (how) {
                    case "listed" -> new IOException("outer", new ArithmeticException("no use"));
                    case "final" -> new IOException("outer", new NonRetryableException("no use"));
                    default -> new IOException("disk full");
                };
            }
        }

        @EventListener
        void failed(JobFailedEvent event) {
            failures.add(event);
        }
    }

    @Test
    void aJobIsRetriedThenFailsWithItsPayloadAndErrorAndCanBeRetriedByHand() {
        App app = start(Flaky.class, QUICK_RETRIES, NO_POLLING);
        Flaky flaky = app.bean(Flaky.class);

        long id = app.jobs().enqueue("flaky", "plain");

        JobInfo failed = app.awaitJob(id, JobStatus.FAILED);
        assertThat(flaky.attempts).containsExactly(1, 2, 3);
        assertThat(failed.payload()).isEqualTo("\"plain\"");
        assertThat(failed.lastError().orElseThrow())
                .startsWith("java.io.IOException: disk full")
                .contains("Flaky.run");
        eventually(() -> assertThat(flaky.failures)
                .extracting(
                        JobFailedEvent::id,
                        JobFailedEvent::queue,
                        JobFailedEvent::attempts,
                        event -> event.cause().getMessage())
                .containsExactly(tuple(id, "flaky", 3, "disk full")));

        flaky.mended = true;
        assertThat(app.jobs().retry(id)).isTrue();
        assertThat(app.awaitJob(id, JobStatus.DONE).attempts()).isOne();
    }

    @Test
    void someExceptionsAreNotRetried() {
        App app = start(Flaky.class, QUICK_RETRIES);

        for (long id : app.jobs().enqueueAll("flaky", List.of("listed", "final"))) {
            assertThat(app.awaitJob(id, JobStatus.FAILED).attempts()).isOne();
        }
    }

    static class Ledger {
        @Autowired
        JdbcTemplate jdbc;

        @Autowired
        JobQueue jobs;

        @QueueListener(value = "ledger", transactional = true)
        void post(int amount, JobContext job) throws IOException {
            jdbc.update("insert into ledger values (?)", job.attempt());
            jobs.enqueue("receipts", job.attempt());
            if (job.attempt() == 1) {
                throw new IOException("a checked exception rolls back too");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"24h", "0"})
    void aTransactionalListenersWritesRollBackWithAFailedAttempt(String retention) {
        database.jdbc().execute("create table ledger (attempt int)");
        App app = start(Ledger.class, QUICK_RETRIES, "rowcall.retention=" + retention);

        long id = app.jobs().enqueue("ledger", 5);

        eventually(
                () -> assertThat(database.texts("select attempt from ledger")).containsExactly("2"));
        assertThat(database.texts("select payload from rowcall_job where queue = 'receipts'"))
                .containsExactly("2");
        assertThat(app.jobs().find(id).map(JobInfo::status))
                .isEqualTo(retention.equals("0") ? Optional.empty() : Optional.of(JobStatus.DONE));
    }

    static class Tenants {
        static final ThreadLocal<String> CURRENT = new ThreadLocal<>();
        final Queue<String> calls = new ConcurrentLinkedQueue<>();

        @Bean
        @Order(2)
        JobInterceptor inner() {
            return (job, handler) -> {
                calls.add(CURRENT.get() + " " + TransactionSynchronizationManager.isActualTransactionActive());
                handler.proceed();
            };
        }

        @Bean
        @Order(1)
        JobInterceptor tenant() {
            return new JobInterceptor() {
                @Override
                public JobOptions beforeEnqueue(String queue, JobOptions options) {
                    return options.withHeader("tenant", "t1");
                }

                @Override
                public void aroundHandler(JobContext job, Invocation handler) throws Exception {
                    CURRENT.set(job.headers().get("tenant"));
                    try {
                        handler.proceed();
                    } finally {
                        CURRENT.remove();
                    }
                }
            };
        }

        @QueueListener(value = "work", transactional = true)
        void run(int number) {
            calls.add(CURRENT.get() + " " + TransactionSynchronizationManager.isActualTransactionActive());
        }
    }

    static class Swallowing {
        @Bean
        JobInterceptor swallowing() {
            return (job, handler) -> Assertions.catchException(handler::proceed);
        }
    }

    @Test
    void anInterceptorCannotTurnAFailureIntoASuccess() {
        App app = start(Swallowing.class, Flaky.class);

        JobInfo job = app.awaitJob(app.jobs().enqueue("flaky", "final"), JobStatus.FAILED);

        assertThat(job.lastError().orElseThrow()).contains("no use");
    }

    @Test
    void interceptorsCarryContextInOrderAndOutsideTheTransaction() {
        App app = start(Tenants.class);

        app.awaitJob(app.jobs().enqueue("work", 1), JobStatus.DONE);

        assertThat(app.bean(Tenants.class).calls).containsExactly("t1 false", "t1 true");
    }

    @Test
    void aSuspendFunctionIsRefusedWithWhatToDo(@TempDir Path directory) throws Exception {
        // As Kotlin compiles one.
        Manual.compile(
                List.of(
                        "package kotlin.coroutines; public class Continuation {}",
                        "public class Suspending { @dev.rowcall.QueueListener(\"work\") Object run(String text, kotlin.coroutines.Continuation rest) { return rest; } }"),
                directory);

        assertThat(startUpFailure(LeanApplication.class, Manual.load("Suspending", directory)))
                .contains("is a suspend function", "runBlocking");
    }
}
