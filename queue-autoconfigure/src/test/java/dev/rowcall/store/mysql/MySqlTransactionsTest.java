package dev.rowcall.store.mysql;

import static dev.rowcall.testsupport.Background.elsewhere;
import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.newsletter.Suppressions;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Rowcall's calls in the application's transactions, at InnoDB's REPEATABLE READ. */
@Tag("slow")
@ParameterizedClass
@EnumSource(
        value = Product.class,
        names = {"MYSQL", "MARIADB"})
class MySqlTransactionsTest extends DatabaseTest {

    private static final String NO_WORKER = "rowcall.worker.enabled=false";
    private static final String YEARLY = "0 0 0 1 1 *";

    MySqlTransactionsTest(Product product) {
        super(product);
    }

    @Test
    void aCallFindsWhatIsNewerThanItsSnapshot() {
        App app = start(LeanApplication.class, NO_WORKER);
        JobQueue jobs = app.jobs();
        JobOptions unique = JobOptions.defaults().withUniqueKey("key");

        app.transactions().executeWithoutResult(transaction -> {
            assertThat(jobs.find(1)).isEmpty();
            beside(() -> {
                        jobs.pause("work");
                        jobs.subscribe("topic", "work");
                        jobs.schedule("yearly", YEARLY, ZoneOffset.UTC, "work", 0);
                        jobs.cancel(jobs.enqueue("work", 1, unique));
                        jobs.enqueue("work", 2);
                    })
                    .join();

            assertThat(jobs.retry(1)).isTrue();
            assertThat(jobs.cancel(2)).isTrue();
            assertThat(jobs.resume("work")).isTrue();
            assertThat(jobs.unsubscribe("topic", "work")).isTrue();
            assertThat(jobs.unschedule("yearly")).isTrue();
        });

        assertThat(app.job(2).status()).isEqualTo(JobStatus.CANCELLED);
        assertThat(jobs.enqueue("work", 3, unique)).isOne();
    }

    @Test
    void removingWhatIsAbsentLocksNobodyOut() {
        App app = start(NO_WORKER);
        JobQueue jobs = app.jobs();
        Suppressions suppressions = app.bean(Suppressions.class);

        inStep(
                app,
                thread -> {
                    jobs.resume("queue-" + thread);
                    jobs.unsubscribe("topic", "queue-" + thread);
                    jobs.unschedule("schedule-" + thread);
                    suppressions.remove(thread + "@example.com");
                    app.newsletters().eraseAddress(thread + "@example.com");
                },
                thread -> {
                    jobs.pause("queue-" + thread);
                    jobs.subscribe("topic", "queue-" + thread);
                    jobs.schedule("schedule-" + thread, YEARLY, ZoneOffset.UTC, "work", 0);
                    suppressions.add(thread + "@example.com", SuppressionReason.UNSUBSCRIBED);
                });

        assertThat(jobs.publish("topic", 1)).hasSize(4);
    }

    @Test
    void manySaveOneScheduleAtOnce() {
        App app = start(LeanApplication.class, NO_WORKER);

        for (int round = 0; round < 20; round++) {
            String name = "schedule-" + round / 2;
            inStep(app, thread -> {}, thread -> app.jobs().schedule(name, YEARLY, ZoneOffset.UTC, "work", thread));
        }

        assertThat(database.number("select count(*) from rowcall_schedule")).isEqualTo(10);
    }

    @Test
    void importsIntoOneNewsletterTakeTurns() {
        App app = start(NO_WORKER);
        long id = app.draft("News", "Hello", "email\nfirst@example.com");

        inStep(app, thread -> {}, thread -> importInto(app, id, thread + "-", 2_000, "yes"));

        assertThat(database.number("select count(*) from newsletter_recipient")).isEqualTo(8_001);
    }

    @Test
    void mailsGoOnBesideAnOpenImport() {
        App app = start("rowcall.poll-interval=100ms");
        Rows.RECIPIENTS.add(app, 3);

        app.transactions().executeWithoutResult(transaction -> {
            importInto(app, 1, "1", 1, "yes");
            beside(() -> {
                        Rows.RECIPIENTS.listen(app, (number, job) -> {});
                        Rows.RECIPIENTS.awaitDone(database, 3);
                    })
                    .join();
        });

        Rows.RECIPIENTS.awaitDone(database, 4);
        app.awaitSent(1);
    }

    @Test
    void importsIntoSeveralNewslettersLockNoGapForTheirOptOuts() {
        App app = start(NO_WORKER);
        List<Long> ids = numbers(4).stream()
                .map(number -> app.draft("News", "Hello", "email\nm@example.com"))
                .toList();

        inStep(
                app,
                thread -> List.of("a", "z").forEach(name -> importInto(app, ids.get(thread), name, 1, "no")),
                thread -> List.of("b", "y").forEach(name -> importInto(app, ids.get(thread), name, 1, "yes")));

        assertThat(database.number(
                        "select count(*) from newsletter_recipient where newsletter_recipient_status = 'NOT_SENT'"))
                .isEqualTo(12);
    }

    @Test
    void theEngineDoesNotWaitForAJobThatTheApplicationHolds() {
        App app = start(LeanApplication.class);
        CountDownLatch mayEnd = new CountDownLatch(1);
        List<Long> ids = app.jobs().enqueueAll("work", List.of(1, 2));
        app.listeners().register("work", Integer.class, (number, job) -> mayEnd.await());
        ids.forEach(id -> app.awaitJob(id, JobStatus.PROCESSING));
        String waits = "show global status like 'Innodb_row_lock_waits'";
        List<?> before = database.jdbc().queryForList(waits);

        app.transactions().executeWithoutResult(transaction -> {
            app.jobs().cancel(ids.get(1));
            mayEnd.countDown();
            beside(() -> app.awaitJob(ids.get(0), JobStatus.DONE)).join();
        });

        eventually(() -> assertThat(jobsIn("PROCESSING")).isZero());
        assertThat(database.jdbc().queryForList(waits)).isEqualTo(before);
    }

    @Test
    void aCompletionThatFindsItsRowLockedLeavesNoSettingOnTheConnection() {
        App app = start(
                LeanApplication.class, "spring.datasource.hikari.maximum-pool-size=1", "rowcall.poll-interval=100ms");
        String settings = "select concat(@@wait_timeout, ' ', @@innodb_lock_wait_timeout)";
        AtomicInteger runs = new AtomicInteger();

        app.listeners()
                .register("work", Integer.class, ListenerOptions.defaults().withTransactional(true), (number, job) -> {
                    if (runs.incrementAndGet() == 1) {
                        Connection holder = closing(DriverManager.getConnection(database.url()));
                        holder.setAutoCommit(false);
                        holder.createStatement().execute("select 1 from rowcall_job where id = 1 for update");
                        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                            @Override
                            public void afterCompletion(int status) {
                                JdbcUtils.closeConnection(holder);
                            }
                        });
                    }
                });

        app.awaitJob(app.jobs().enqueue("work", 1), JobStatus.DONE);

        assertThat(runs).hasValue(2);
        assertThat(app.jdbc().queryForList(settings, String.class)).isEqualTo(database.texts(settings));
    }

    @Test
    void anEnqueueAfterTheCommitFollowsAReadWithoutAutoCommit() {
        App app = start(NO_WORKER, "spring.datasource.hikari.auto-commit=false");

        app.transactions()
                .executeWithoutResult(transaction ->
                        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                            @Override
                            public void afterCommit() {
                                app.jdbc().queryForList("select count(*) from rowcall_job");
                                app.jobs()
                                        .enqueue(
                                                "work", 1, JobOptions.defaults().withOrderKey("key"));
                            }
                        }));

        assertThat(jobsIn("READY")).isOne();
    }

    private static void importInto(App app, long newsletter, String name, int rows, String subscribed) {
        StringBuilder file = new StringBuilder("email,subscribed\n");
        numbers(rows).forEach(row -> file.append("%s%d@example.com,%s\n".formatted(name, row, subscribed)));
        app.newsletters()
                .importRecipients(
                        newsletter,
                        new ByteArrayInputStream(file.toString().getBytes(StandardCharsets.UTF_8)),
                        StandardCharsets.UTF_8);
    }

    /** Runs four transactions, which all finish the first step before any begins the second. */
    private static void inStep(App app, IntConsumer first, IntConsumer second) {
        Phaser all = new Phaser(4);
        numbers(4).stream()
                .map(thread -> beside(() -> app.transactions().executeWithoutResult(transaction -> {
                    try {
                        first.accept(thread);
                    } finally {
                        all.arriveAndAwaitAdvance();
                    }
                    second.accept(thread);
                })))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private static CompletableFuture<Void> beside(Runnable work) {
        return elsewhere(work).orTimeout(1, TimeUnit.MINUTES);
    }
}
