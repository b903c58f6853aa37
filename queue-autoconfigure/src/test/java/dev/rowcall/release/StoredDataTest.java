package dev.rowcall.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.UniqueScope;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.SteppedClock;
import dev.rowcall.newsletter.suppression.UnsubscribeLinks;
import dev.rowcall.testsupport.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.test.util.ReflectionTestUtils;

/** Today's build shows all that a release has stored as that release did, and the release's programs finish the work on it. */
@Tag("slow")
class StoredDataTest {

    private SteppedClock clock;
    private App app;
    private JobQueue jobs;

    /** Whether today's build has enqueued the jobs. Those of a release keep the idempotency keys that they had. */
    private boolean fromTheStart;

    static Stream<Arguments> releasesOnEachDatabase() throws IOException {
        return Release.all()
                .flatMap(release ->
                        Product.all().filter(release::runsOn).map(product -> Arguments.of(release, product)));
    }

    @ParameterizedTest
    @MethodSource("releasesOnEachDatabase")
    void whatAReleaseStoredOpensWholeAndIsFinished(Release release, Product product) throws Exception {
        List<String> recorded = Files.readAllLines(release.file(product, ".txt"));
        try (TestDatabase database = product.newDatabase()) {
            release.createTables(product, database);
            for (String statement :
                    Files.readString(release.file(product, ".sql")).split(";\n")) {
                database.jdbc().execute(statement);
            }
            // The killed node is long gone, whatever the real clock says.
            database.jdbc().update("delete from rowcall_node");
            database.jdbc()
                    .update(
                            "update rowcall_lease set expires_at = ?",
                            database.time(Instant.parse("2020-01-01T00:00:00Z")));
            if (release.number() > 1 && product != Product.POSTGRESQL) {
                cutTheUpgradeShort(product, database);
            }
            clock = new SteppedClock(product, Instant.parse(recorded.get(0).substring(Recording.TIME.length())));
            try (App node = start(database, release)) {
                Set<String> surface = Set.copyOf(release.surface());

                List<String> view = new View(node.context(), getter -> surface.contains(Api.line(getter))).lines();

                assertThat(view)
                        .containsExactlyElementsOf(recorded.stream()
                                .skip(2)
                                .map(line -> withWaitingWorkflows(line, view))
                                .toList());
                finish(release, recorded.get(1));
            }
        }
    }

    @Test
    void theProgramsOfAllReleasesRunOnTodaysBuildFromTheStart() throws Exception {
        Release latest =
                Release.all().max(Comparator.comparing(Release::number)).orElseThrow();
        try (TestDatabase database = new TestDatabase()) {
            fromTheStart = true;
            String link = Build.TODAY.fill(database, latest).get(0);

            clock = new SteppedClock(Product.POSTGRESQL, Instant.now());
            try (App node = start(database, latest)) {
                finish(latest, link);
            }
        }
    }

    /** Each statement commits by itself there. With the profile {@code long}, it is cut after every one. */
    private static void cutTheUpgradeShort(Product product, TestDatabase database) {
        List<String> statements = Release.upgrade(product);
        int stride = Boolean.getBoolean("test.everywhere") ? 1 : 29;
        for (int done = stride; done < statements.size(); done += stride) {
            Release.run(database, statements.subList(0, done));
        }
    }

    /** A release showed a workflow at a wait as READY, and with no deadline as due in the year 9999. */
    private static String withWaitingWorkflows(String recorded, List<String> today) {
        String line = recorded.matches(".* (waitingFor=|runAt=9999).*")
                ? recorded.replace(" status=READY", " status=WAITING")
                : recorded;
        String[] around = line.split("(?<= runAt=)9999-01-01T00:00:00Z");
        return around.length == 1
                ? line
                : today.stream()
                        .filter(now -> now.startsWith(around[0]) && now.endsWith(around[1]) && !now.contains("9999-"))
                        .findAny()
                        .orElse(line);
    }

    private App start(TestDatabase database, Release release) {
        app = clock.start(
                database.url(), LeanApplication.class, release.properties().toArray(String[]::new));
        jobs = app.jobs();

        return app;
    }

    private void finish(Release release, String link) {
        recoverTheKilledNodesWork(release);
        clock.freeze(Duration.ofHours(2));
        clock.advance(Duration.ofSeconds(11));
        finishJobs();
        finishNewsletters(link);
        if (release.number() > 1) {
            finishPartitions();
            finishWorkflows();
        }
        clock.freeze(Duration.ofDays(1));
        clock.until(() -> assertThat(done(FirstProgram.class)).contains("nightly", "scheduled"));
        assertThat(clock.problems()).isEmpty();
    }

    /** Nothing that is not due runs meanwhile, and limits still count what ran before. */
    private void recoverTheKilledNodesWork(Release release) {
        clock.advance(Duration.ZERO);
        clock.skip(Duration.ofSeconds(35));
        clock.freeze(Duration.ofSeconds(35));
        clock.advance(Duration.ofSeconds(11));

        assertThat(done(FirstProgram.class))
                .filteredOn(what -> !what.matches("nightly|scheduled"))
                .containsExactlyInAnyOrder(
                        "unseen",
                        "after a cancel",
                        "hangs",
                        "hangs in line",
                        "second",
                        "third",
                        "hangs in a group",
                        "follow-up of 2")
                .containsSubsequence("hangs in line", "second", "third");
        assertThat(jobs.enqueue(
                        "work", "is absorbed", JobOptions.defaults().withUniqueKey("unstarted", UniqueScope.UNSTARTED)))
                .isEqualTo(job("unstarted").id());
        if (release.number() > 1) {
            assertThat(done(SecondProgram.class))
                    .containsExactlyInAnyOrder("hangs after a delay", "high in Ü", "hangs in Ü", "low in Ü")
                    .containsSubsequence("high in Ü", "low in Ü");
        }
    }

    private void finishJobs() {
        Queue<String> done = done(FirstProgram.class);
        assertThat(done)
                .contains("retries", "snoozes", "unstarted", "rated 2", "posted true for t1")
                .doesNotContain("paused 1", "hangs until it is cancelled");
        assertThat(done.contains("after a failure"))
                .as("only behind a job that failed before the upgrade")
                .isEqualTo(!fromTheStart);
        assertThat(jobs.cancel(job("fails in line").id())).isEqualTo(fromTheStart);
        jobs.resume("batches");
        assertThat(Stream.of("fails", "cancelled")
                        .map(what -> jobs.retry(job(what).id())))
                .containsOnly(true);
        assertThat(jobs.publish("order-placed", "published")).containsOnlyKeys("work", "rated");

        clock.until(() -> assertThat(done)
                .contains("paused 1", "paused 2", "fails", "after a failure", "cancelled", "published"));
        assertThat(done).doesNotHaveDuplicates();
    }

    private void finishNewsletters(String link) {
        Queue<String> done = done(NewsletterProgram.class);
        assertThat(done)
                .containsExactlyInAnyOrder(
                        "Sending to hangs@example.com: Hal in Chur", "Sending to bo@example.com: Bo in Genève",
                        "Deferred to deferred@example.com: Hello", "Scheduled to ann@example.com: Hello");
        done.clear();
        Map<String, Long> ids = app.newsletters().latest(100).stream()
                .collect(Collectors.toMap(
                        id -> app.newsletters().find(id).orElseThrow().subject(), id -> id));
        app.newsletters().resume(ids.get("Paused"));
        app.newsletters().start(ids.get("Draft"));
        app.newsletters().retryFailed(ids.get("Sending"));
        String file = "Email,Name,Town\nno@example.com,,Thun";

        assertThat(app.newsletters()
                        .importRecipients(
                                ids.get("Sending"), new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)))
                        .added())
                .as("someone who had said no")
                .isZero();
        clock.until(() -> assertThat(done)
                .containsExactlyInAnyOrder(
                        "Paused to ann@example.com: Hello",
                        "Draft to ann@example.com: Hello",
                        "Sending to refused@example.com:  in Bern"));
        UnsubscribeLinks links = new UnsubscribeLinks(new Stores(app).database(), DatabaseRef.MAIN, Optional::empty);
        assertThat(ReflectionTestUtils.<Optional<String>>invokeMethod(links, "open", link.replaceFirst(".*/", "")))
                .contains("hangs@example.com");
    }

    private void finishPartitions() {
        Queue<String> done = done(SecondProgram.class);
        assertThat(done)
                .contains("quoted true", "debounced 2", "busy", "rated 2 in slow", "at a rate in clock", "fetched")
                .doesNotContain("debounced 1", "waits in paused", "was paused");
        assertThat(Stream.of("expires", "in bulk 1", "in bulk 2")
                        .map(what -> job(what).status()))
                .containsOnly(JobStatus.CANCELLED);
        app.bean(JobAdmin.class).resume("tenants", "paused");
        jobs.publish("tenant.added", "published");
        jobs.resume("refreshes");

        clock.until(() -> assertThat(done).contains("waits in paused", "published", "passed over"));
    }

    private void finishWorkflows() {
        Queue<String> done = done(WorkflowProgram.class);
        assertThat(jobs.signal("flows", "waits", "paid", "visa")).isTrue();
        assertThat(Stream.of("fails at a step", "fails in its undoing", "is undone")
                        .map(what -> jobs.retry(workflow(what).id())))
                .containsExactly(true, true, false);
        clock.advance(Duration.ofSeconds(11));

        Map.of(
                        "waits",
                        "visa",
                        "is signalled",
                        "unseen",
                        "has an early signal",
                        "early",
                        "sleeps",
                        "unpaid",
                        "has a child",
                        "shipped")
                .forEach(
                        (what, result) -> assertThat(workflow(what).result()).contains("\"reserved, " + result + "\""));
        assertThat(done)
                .map(line -> fromTheStart ? line.replaceFirst("-\\w+:charge", ":charge") : line)
                .containsExactlyInAnyOrder(
                        charged("fails at a step"),
                        charged("retries a step"),
                        charged("hangs in a step"),
                        "has a child: shipped",
                        "is cancelled: released",
                        "is cancelled with its child: released",
                        "hangs in its undoing: released",
                        "fails in its undoing: released");
        assertThat(Stream.of("is cancelled", "is cancelled with its child", "hangs in its undoing")
                        .map(what -> workflow(what).status()))
                .containsExactly(JobStatus.CANCELLED, JobStatus.CANCELLED, JobStatus.FAILED);
    }

    private String charged(String workflow) {
        return workflow + ": charged as " + workflow(workflow).id() + ":charge";
    }

    private Queue<String> done(Class<? extends Program> program) {
        return app.bean(program).done;
    }

    /** The first that has this payload. */
    private JobInfo job(String payload) {
        return app.job(app.jdbc()
                .queryForObject("select min(id) from rowcall_job where payload = ?", Long.class, '"' + payload + '"'));
    }

    private JobInfo workflow(String key) {
        return app.job(app.jdbc().queryForObject("select id from rowcall_job where unique_key = ?", Long.class, key));
    }
}
