package dev.rowcall.release;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.MailServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Today's build finishes what a release left in the database, beside a node of that release. */
@Tag("slow")
@ParameterizedClass
@MethodSource("releasesOnEachDatabase")
class StoredDataTest extends DatabaseTest {
    private static final String LEASE = "rowcall.lease=16s";

    private final Release release;
    private final boolean upgradeHidesTables;
    private final MailServer relay = closing(new MailServer());
    private final Queue<Integer> ran = new ConcurrentLinkedQueue<>();

    StoredDataTest(Release release, Product product) {
        super(product);
        this.release = release;
        this.upgradeHidesTables = product != Product.POSTGRESQL;
    }

    static Stream<Arguments> releasesOnEachDatabase() throws IOException {
        return Release.all()
                .flatMap(release -> Stream.of(Product.POSTGRESQL, Product.H2, Product.HSQLDB_MVCC)
                        .map(product -> Arguments.of(release, product)));
    }

    @Test
    void theWorkIsFinishedWhileAReleasedNodeGoesOnAndStartsAgain() throws Exception {
        fillAndKill();
        ChildJvm old = released("program.task=work", "rowcall.node=old");

        App app = start(
                ReleasedProgram.Listeners.class,
                LEASE,
                relay.properties(),
                "spring.main.web-application-type=servlet",
                "server.address=127.0.0.1",
                "server.port=0");

        finishJobs(app);
        finishNewsletter(app);
        long newest = database.number("select max(id) from rowcall_job");
        eventually(() -> assertThat(database.number(
                        "select count(*) from rowcall_job where id > ? and status = 'DONE' and enqueued_by = 'old' and processed_by = 'old'",
                        newest))
                .isGreaterThan(10));
        assertThat(old.isAlive()).isTrue();
        assertThat(app.health().getDetails().get("olderNodes")).asString().contains("old");
        assertUndisturbed(old);
        old.kill();

        ZonedDateTime placed = ZonedDateTime.parse("2027-03-01T00:30+01:00[Europe/Berlin]");
        app.jobs().enqueue("orders", new ReleasedProgram.Order(1, placed));
        released().awaitOutput("ran " + placed.toInstant());
    }

    @Test
    void aReleasedNodeRunsNewKindsOfJobsAndNeverFindsAnIntervalOrAPausedScheduleDue() {
        ChildJvm old = released("rowcall.node=old");
        App app = start(LeanApplication.class, "rowcall.worker.enabled=false");
        JobQueue jobs = app.jobs();
        JobOptions plain = JobOptions.defaults();
        Duration moment = Duration.ofMillis(100);
        app.transactions().executeWithoutResult(open -> {
            jobs.scheduleWithFixedDelay("delay", moment, "unheard", 1, plain);
            jobs.scheduleAtFixedRate("rate", moment, "unheard", 2, plain);
            jobs.schedule("paused", "* * * * * *", ZoneOffset.UTC, "unheard", 3);
            app.bean(JobAdmin.class).pauseSchedule("paused");
        });
        jobs.schedule("cron", "* * * * * *", ZoneOffset.UTC, "shared", 4);

        Stream.of(plain.withPartition("a"), plain.withDebounce("key", moment), plain.withExpiry(Duration.ofHours(1)))
                .map(options -> jobs.enqueue("shared", 5, options))
                .forEach(id -> assertThat(app.awaitJob(id, JobStatus.DONE).processedBy())
                        .contains("old"));

        eventually(() -> assertThat(jobsIn("DONE")).as("with three ticks").isGreaterThanOrEqualTo(6));
        assertThat(database.number("select count(*) from rowcall_job where queue = 'unheard'"))
                .isZero();
        assertUndisturbed(old);
        start(LeanApplication.class);
        eventually(() -> assertThat(database.texts("select payload from rowcall_job where queue = 'unheard'"))
                .containsExactlyInAnyOrder("1", "2"));
    }

    @Test
    void noJobThatIsCommittedDuringTheUpgradeIsLost() {
        released().kill();
        AtomicBoolean upgraded = new AtomicBoolean();
        CompletableFuture<Long> confirmed = CompletableFuture.supplyAsync(() -> insertUntil(upgraded));

        start(LeanApplication.class);
        upgraded.set(true);

        assertThat(confirmed.join()).isPositive().isEqualTo(jobsIn("READY"));
    }

    private long insertUntil(AtomicBoolean stop) {
        long confirmed = 0;
        SingleConnectionDataSource connection = closing(new SingleConnectionDataSource(database.url(), true));
        while (!stop.get()) {
            try {
                confirmed += new JdbcTemplate(connection)
                        .update(
                                "insert into rowcall_job (queue, payload, enqueued_by) values ('unheard', '1', 'test')");
            } catch (DataAccessException error) {
                assertThat(upgradeHidesTables).as(error.toString()).isTrue();
            }
            LockSupport.parkNanos(1_000_000);
        }
        return confirmed;
    }

    private void assertUndisturbed(ChildJvm old) {
        assertThat(old.output()).doesNotContain("ERROR");
        if (!upgradeHidesTables) {
            assertThat(old.output()).doesNotContain("failed");
        }
    }

    private void fillAndKill() {
        Gate gate = closing(new Gate());
        relay.onRecipient(address -> {
            if (relay.count() >= 20) {
                gate.passIgnoringInterrupts();
            }
        });
        ChildJvm filler = released(Stream.concat(
                        Stream.of(relay.properties()),
                        Stream.of(
                                "program.task=fill",
                                "rowcall.lease=4s",
                                "rowcall.newsletter.base-url=https://shop.example"))
                .toArray(String[]::new));
        eventually(() -> {
            assertThat(gate.arrived()).isPositive();
            assertThat(database.texts("select status from rowcall_job where queue = 'first' order by id"))
                    .containsExactly("DONE", "FAILED", "PROCESSING");
        });
        filler.kill();
        gate.open();
        assertThat(database.texts("select distinct status from rowcall_job")).hasSize(JobStatus.values().length);
    }

    private void finishJobs(App app) {
        JobQueue jobs = app.jobs();
        assertThat(app.job(jobs.enqueue("work", -1, JobOptions.defaults().withUniqueKey("unique")))
                        .headers())
                .containsEntry("tenant", "t1");
        assertThat(jobs.publish("order-placed", 13)).containsOnlyKeys("loyalty", "work");
        Stream.of("first", "work", "scheduled", "paused")
                .forEach(queue -> app.listeners().register(queue, Integer.class, (number, job) -> ran.add(number)));

        eventually(() ->
                assertThat(ran).containsOnly(2, 4, 5, 6, 7, 8, 9, 10, 11, 13).containsSubsequence(11, 11));
        assertThat(ran).containsSubsequence(5, 6, 7).containsSubsequence(8, 10).containsSubsequence(9, 10);
        assertThat(jobs.resume("paused")).isTrue();
        database.texts("select id from rowcall_job where status in ('FAILED', 'CANCELLED')")
                .forEach(id -> jobs.retry(Long.parseLong(id)));
        long newest = database.number("select max(id) from rowcall_job");
        eventually(() -> {
            assertThat(ran).contains(1, 3, 12);
            assertThat(database.number(
                            "select count(*) from rowcall_job where queue = 'ticks' and status = 'DONE' and id > ?",
                            newest))
                    .isPositive();
        });
    }

    private void finishNewsletter(App app) throws Exception {
        assertThat(app.awaitSent(app.newsletters().latest(1).get(0)).sent()).isEqualTo(ReleasedProgram.RECIPIENTS);
        assertThat(Set.copyOf(relay.recipients())).hasSize(ReleasedProgram.RECIPIENTS);

        MailServer.Received first = relay.received().get(0);
        String link = first.message()
                .getHeader("List-Unsubscribe")[0]
                .replaceAll("[<>\\s]", "")
                .replace(
                        "https://shop.example",
                        "http://127.0.0.1:" + app.context().getEnvironment().getProperty("local.server.port"));
        HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(link))
                                .header("Content-Type", "application/x-www-form-urlencoded")
                                .POST(HttpRequest.BodyPublishers.ofString("List-Unsubscribe=One-Click"))
                                .build(),
                        HttpResponse.BodyHandlers.discarding());
        assertThat(app.bean(Suppressions.class).find(first.recipient())).isPresent();
    }

    private ChildJvm released(String... properties) {
        ChildJvm node = closing(release.run(
                ReleasedProgram.class,
                Stream.concat(Stream.of("spring.datasource.url=" + database.url(), LEASE), Stream.of(properties))
                        .toList()));
        node.awaitOutput(ReleasedProgram.READY);
        return node;
    }
}
