package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.health.contributor.Status;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/** H2 and HSQLDB inside the application's process, with nothing changed but the URL. */
class EmbeddedDatabasesTest {

    @ParameterizedTest
    @ValueSource(
            strings = {"jdbc:h2:mem:%s", "jdbc:h2:mem:%s;MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE", "jdbc:hsqldb:mem:%s"})
    void jobsNewslettersAndMonitoringWork(String url) {
        try (App app = new App(
                url.formatted(UUID.randomUUID()),
                "rowcall.poll-interval=1h",
                "spring.datasource.hikari.transaction-isolation=TRANSACTION_SERIALIZABLE")) {
            Queue<String> seen = new ConcurrentLinkedQueue<>();
            app.listeners().register("work", String.class, (text, job) -> seen.add(text));
            app.listeners()
                    .register(Newsletters.QUEUE, NewsletterDelivery.class, (mail, job) -> seen.add(mail.email()));

            app.transactions().executeWithoutResult(transaction -> {
                app.jobs().enqueue("work", "rolled back");
                transaction.setRollbackOnly();
            });
            long later =
                    app.jobs().enqueue("work", "tomorrow", JobOptions.defaults().withDelay(Duration.ofDays(1)));
            long soon = app.jobs()
                    .enqueue(
                            "work",
                            "soon",
                            JobOptions.defaults()
                                    .withDelay(Duration.ofMillis(300))
                                    .withPriority(-5));
            app.jdbc().update("insert into newsletter (newsletter_id, newsletter_content) values (1, 'By SQL')");
            long newsletter = app.newsletters().create(NewsletterDraft.of("News", "Hello"));
            assertThat(app.newsletters()
                            .addRecipients(newsletter, List.of("ann@example.com", "ANN@example.com"))
                            .duplicates())
                    .isOne();
            app.newsletters().start(newsletter);

            JobInfo ran = app.awaitJob(soon, JobStatus.DONE);
            eventually(() -> assertThat(app.jdbc()
                            .queryForList(
                                    "select newsletter_status from newsletter order by newsletter_id", String.class))
                    .containsExactly("NOT_SENT", "SENT"));
            assertThat(seen).containsExactlyInAnyOrder("soon", "ann@example.com");
            assertThat(Duration.between(ran.enqueuedAt(), ran.claimedAt().orElseThrow()))
                    .isGreaterThanOrEqualTo(Duration.ofMillis(300));
            assertThat(app.job(later).runAt())
                    .isCloseTo(Instant.now().plus(Duration.ofDays(1)), within(1, ChronoUnit.MINUTES));
            eventually(() -> assertThat(app.meters()
                            .get("rowcall.depth")
                            .tags("queue", "work", "status", "READY")
                            .gauge()
                            .value())
                    .isOne());
            assertThat(app.health().getStatus()).isEqualTo(Status.UP);
            assertThat(app.jobs().purge("work", JobStatus.DONE, Duration.ZERO)).isOne();
            assertThat(app.newsletters().purge(newsletter)).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:h2:retry:%s/queue;DB_CLOSE_ON_EXIT=FALSE", "jdbc:hsqldb:file:%s/queue;shutdown=true"})
    void aJobInAnotherSchemaSurvivesARestartAndAScriptThatWasCutShort(String pattern, @TempDir Path directory) {
        String url = pattern.formatted(directory);
        Object[] parts = {LeanApplication.class, "rowcall.schema=Our Queue", "spring.datasource.username=sa"};
        long id;
        try (App first = new App(url, parts)) {
            id = first.transactions().execute(transaction -> first.jobs().enqueue("work", 1));
            first.jdbc().execute("drop table \"Our Queue\".rowcall_subscription");
            first.jdbc()
                    .update(
                            "delete from \"Our Queue\".rowcall_schema_version where component = 'jobs' and version > 0");
        }
        try (App second = new App(url, parts)) {
            Rows.JOBS.listen(second, (number, job) -> {});

            second.awaitJob(id, JobStatus.DONE);
            assertThat(second.jobs().publish("nothing", 1)).isEmpty();
        }
    }

    @Test
    void anH2FileThatAnInterruptWouldCloseStopsStartUpAndTheUrlThatItGivesSurvivesOne(@TempDir Path directory) {
        String safe = "jdbc:h2:retry:" + directory + "/queue;DB_CLOSE_ON_EXIT=FALSE";
        for (String unsafe : List.of("file:%s/queue;DB_CLOSE_ON_EXIT=FALSE", "retry:%s/queue")) {
            Throwable failure =
                    catchThrowable(() -> new App("jdbc:h2:" + unsafe.formatted(directory), LeanApplication.class));
            assertThat(failure).hasStackTraceContaining(safe);
        }

        try (App app = new App(safe, LeanApplication.class)) {
            app.listeners()
                    .register(
                            "work",
                            Integer.class,
                            (number, job) -> app.jdbc().execute((Statement open) -> {
                                open.execute("create table ledger as select x from system_range(1, 1000)");
                                Thread.currentThread().interrupt();
                                return open.execute("checkpoint sync");
                            }));

            app.awaitJob(app.jobs().enqueue("work", 1), JobStatus.DONE);
            assertThat(app.jdbc().queryForObject("select count(*) from ledger", Integer.class))
                    .isEqualTo(1000);
        }
    }

    @Test
    void anUpgradeOnH2WaitsForAnOpenTransactionAndKeepsItsJob() throws Exception {
        String url = "jdbc:h2:mem:waiting;USER=sa;LOCK_TIMEOUT=1";
        try (Connection open = DriverManager.getConnection(url)) {
            ScriptUtils.executeSqlScript(open, new ClassPathResource("dev/rowcall/schema/standard/jobs/1.sql"));
            open.setAutoCommit(false);
            JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(open, true));
            jdbc.update("insert into rowcall_job (queue, payload) values ('work', '1')");

            CompletableFuture<App> starting = CompletableFuture.supplyAsync(() -> new App(url, LeanApplication.class));
            eventually(() -> assertThat(jdbc.queryForList(
                            "select executing_statement from information_schema.sessions where executing_statement_start < ?",
                            String.class,
                            OffsetDateTime.now().minusNanos(300_000_000)))
                    .anyMatch(statement -> statement.contains("alter table")));
            open.commit();

            try (App app = starting.join()) {
                assertThat(app.job(1).payload()).isEqualTo("1");
            }
        }
    }
}
