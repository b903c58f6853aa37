package dev.rowcall.console;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.Product;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import org.springframework.web.util.HtmlUtils;

/** What an operator asks of the console. */
@Tag("slow")
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#forSlowTests")
class QuestionsTest extends DatabaseTest {

    private static final JobOptions PLAIN = JobOptions.defaults();
    private static final ListenerOptions ONCE = ListenerOptions.defaults().withMaxAttempts(1);

    private final App app;
    private final JobQueue jobs;
    private final Operator operator;
    private final Gate gate;

    record Payment(BigDecimal amount) {}

    QuestionsTest(Product product) {
        super(product);
        app = start(Operator.CONSOLE, Operator.ANONYMOUS, QUICK_RETRIES, "rowcall.node=north");
        jobs = app.jobs();
        operator = new Operator(app);
        gate = closing(new Gate());
    }

    @Test
    void whichCircuitIsOpenAndHowDoICloseIt() {
        TestPropertyValues.of("rowcall.queues.calls.initial-backoff=1h").applyTo(app.context());
        app.listeners()
                .register(
                        "calls",
                        Integer.class,
                        ListenerOptions.defaults().withBreakAfter(1),
                        (number, job) -> Assert.state(number > 0, "The bank is down"));
        jobs.enqueue("calls", 0, PLAIN.withPartition("a b"));
        awaitPage("/queues/calls", "Open circuits", "The bank is down", "close-circuit?name");
        long id = jobs.enqueue("calls", 1, PLAIN.withPartition("a b"));
        awaitPage("/jobs/" + id, "Its circuit is open");
        awaitPage("", "circuit open");

        assertThat(operator.act("/queues/calls/close-circuit?name=a%20b"))
                .contains("The circuit was closed")
                .doesNotContain("Open circuits");

        app.awaitJob(id, JobStatus.DONE);
    }

    @Test
    void whereDoesThisSubscriptionStand() {
        app.listeners().registerWorkflow("subscriptions", Integer.class, ONCE, (month, flow) -> {
            flow.publishState("<b>month " + month);
            flow.awaitAnySignal("answer", Duration.ofDays(7), "paid", "cancelled");
            flow.awaitAnyChild("quote", List.of(flow.enqueue("near", "idle", 1), flow.enqueue("far", "idle", 2)));
            flow.continueWith(month + 1);
            return null;
        });
        long id = jobs.enqueue("subscriptions", 1);
        awaitPage("/jobs/" + id, "the first of the signals paid, cancelled, until", "&lt;b&gt;month 1");

        jobs.signal(id, "paid", true);
        awaitPage("/jobs/" + id, "won by paid", "the first of the children near, far.");

        app.listeners().register("idle", Integer.class, (number, job) -> {});
        awaitPage("/jobs/" + id, "<dt>Round</dt><dd>2</dd>", "&lt;b&gt;month 2");
    }

    @Test
    void whyIsThisJobNotRunning() {
        long delayed = jobs.enqueue("idle", 0, PLAIN.withDelay(Duration.ofHours(3)));
        List<Long> line = jobs.enqueueAll("idle", numbers(2), PLAIN.withOrderKey("key"));
        long followUp = jobs.findGroup(jobs.enqueueGroup("idle", numbers(1), PLAIN.withFollowUp("idle", 0)))
                .orElseThrow()
                .followUpId()
                .orElseThrow();
        jobs.pause("idle");

        awaitPage(
                "/jobs/" + delayed,
                "It is not due until",
                "No live node listens",
                "Its queue is paused. <a href=\"/rowcall/queues/idle\">");
        awaitPage("/jobs/" + line.get(1), "the same order key. <a href=\"/rowcall/jobs/" + line.get(0) + "\">");
        awaitPage("/jobs/" + followUp, "have not all ended. <a href=\"/rowcall/jobs/");
        eventually(() -> assertThat(operator.page(""))
                .containsPattern("\"Later\"><a [^>]+>1<")
                .containsPattern("\"Due\"><a [^>]+>2<"));
        assertThat(operator.act("/jobs/" + delayed + "/run-now")).doesNotContain("not due");

        app.listeners()
                .register(
                        "busy",
                        Integer.class,
                        ONCE.withGlobalConcurrency(1)
                                .withPartitionConcurrency(1)
                                .withRateLimit("9/s"),
                        (number, job) -> gate.passIgnoringInterrupts());
        List<Long> busy = jobs.enqueueAll("busy", numbers(3), PLAIN.withPartition("a b"));
        gate.awaitArrivals(1);
        awaitPage(
                "/jobs/" + busy.get(2),
                "Its queue is at its limit of 1 at once",
                "rate limit of 9/s",
                "Its partition is at its limit of 1",
                "not the first of its partition. <a href=\"/rowcall/jobs/" + busy.get(1));
        operator.act("/queues/busy/partition/pause?name=a+b");
        awaitPage(
                "/jobs/" + busy.get(2),
                "Its partition is paused. <a href=\"/rowcall/queues/busy/partition?name&#x3D;a%20b\">");
        assertThat(operator.act("/jobs/" + busy.get(0) + "/cancel"))
                .contains("PROCESSING", "its handler has not returned yet");
    }

    @Test
    void whatHappenedToIt() {
        app.listeners().registerWorkflow("orders", Integer.class, ListenerOptions.defaults(), (number, flow) -> {
            flow.step(
                    "reserve",
                    () -> Assert.state(
                            gate.arrived() > 0
                                    || !app.job(flow.job().id()).history().isEmpty(),
                            "No <stock>"));
            flow.onFailure("release", () -> {});
            Payment payment =
                    flow.awaitSignal("paid", Payment.class, Duration.ofDays(1)).orElseThrow();
            flow.enqueue("ship", "parcels", number).await();
            return payment;
        });
        String page = "/jobs/" + jobs.enqueue("orders", 1);
        awaitPage(
                page,
                "It waits for the signal paid",
                "value=\"paid\"",
                "Payment {&quot;amount&quot;: BigDecimal}",
                "on north, after",
                "No &lt;stock&gt;",
                "Step reserve",
                "2 attempts",
                "Compensation release");

        assertThat(operator.submit(page + "/signal", "name=paid&payload=cash").body())
                .contains("The payload is not JSON");
        assertThat(operator.submit(page + "/signal", "name=paid&payload=%7B%22amount%22:0.12345678901234567891%7D")
                        .body())
                .contains("was sent");
        awaitPage(page, "It waits for its child ship. <a href=\"/rowcall/jobs/");
        app.listeners().register("parcels", Integer.class, (number, job) -> {});

        awaitPage(page, "<h2>Result", "0.12345678901234567891", "Child ship", "Ended");

        String unpaid = "/jobs/" + jobs.enqueue("orders", 2);
        awaitPage(unpaid, "It waits for the signal paid");
        operator.act(unpaid + "/cancel");
        awaitPage(unpaid, "CANCELLED", "ABANDONED", "it cannot be retried");
    }

    @Test
    void whatIsFailing() {
        app.listeners().register("work", Integer.class, ONCE, (number, job) -> {
            throw new IllegalStateException(number < 7 ? "No order " + number : "Out of <paper>");
        });
        List<Long> ids = jobs.enqueueEach("work", numbers(9), number -> PLAIN.withUniqueKey("key-" + number));
        ids.forEach(id -> app.awaitJob(id, JobStatus.FAILED));
        jobs.pause("work");
        long holder = jobs.enqueue("work", 0, PLAIN.withUniqueKey("key-0"));

        String failures = operator.page("/failures");
        assertThat(failures).containsSubsequence("No order …", ">7<", "Out of &lt;paper&gt;", ">2<");
        String link = Pattern.compile("href=\"/rowcall(/jobs/retry.*?)\"")
                .matcher(failures)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        String confirmation = operator.page(HtmlUtils.htmlUnescape(link));
        assertThat(confirmation).contains("Retry 7 jobs?");
        operator.post("/jobs/retry?queue=work&status=FAILED", Operator.hiddenFields(confirmation));

        awaitPage("/actions", "Finished: 7 of 7 handled, 6 changed");
        awaitPage(
                "/actions/" + app.bean(JobAdmin.class).bulkActions(1).get(0).id(),
                "Left as they were: 1",
                "unique key");
        awaitPage("/jobs/" + ids.get(0), "holds its unique key. <a href=\"/rowcall/jobs/" + holder);
        assertThat(operator.listed("status=failed")).containsExactlyInAnyOrder(ids.get(0), ids.get(7), ids.get(8));
        assertThat(operator.get("/jobs?status=broken").body()).contains("is no status of a job", "CANCELLED");
    }

    @Test
    void whoIsFillingTheQueue() {
        JobAdmin admin = app.bean(JobAdmin.class);
        jobs.enqueue(
                "hooks", 0, PLAIN.withPartition("early").withRunAt(Instant.now().minus(Duration.ofMinutes(130))));
        jobs.enqueueAll("hooks", numbers(30), PLAIN.withPartition(" <big> "));
        eventually(() -> assertThat(operator.page("/queues/hooks"))
                .containsSubsequence(
                        "Largest",
                        "&lt;big&gt;",
                        ">30<",
                        "early",
                        "Oldest partitions",
                        "early",
                        "2 h 10 min",
                        "&lt;big&gt;"));

        operator.act("/queues/hooks/partition/pause?name=+%3Cbig%3E+");
        assertThat(operator.submit("/queues/hooks/partition/limits?name=gone", "partition-concurrency=3")
                        .body())
                .containsSubsequence("of their own", "paused", "gone", "at most 3 at once");
        assertThat(operator.submit("/queues/hooks/limits", "rate-limit=5%2Fs&global-concurrency=")
                        .body())
                .contains("value=\"5/s\"");
        assertThat(operator.submit("/queues/hooks/limits", "rate-limit=fast").statusCode())
                .isEqualTo(400);

        assertThat(admin.isPaused("hooks", " <big> ")).isTrue();
        assertThat(admin.overriddenLimits("hooks").rateLimit()).contains("5/s");
        assertThat(operator.page("/queues/hooks/partition?name=gone")).contains("value=\"3\"");
        assertThat(operator.act("/queues/hooks/limits")).contains("The configured limits apply again");
        assertThat(admin.overriddenLimits("hooks").rateLimit()).isEmpty();
    }

    @Test
    void whatDoWeHaveOfThisCustomer() {
        app.listeners().register("work", Integer.class, (number, job) -> job.checkpoint("halfway"));
        JobOptions hers = PLAIN.withTag("customer:4 & co");
        long group = jobs.enqueueGroup("work", numbers(2), hers);
        jobs.enqueue("work", 3, PLAIN.withTag("customer:42"));
        jobs.schedule("hers", "@yearly", ZoneOffset.UTC, "work", 1, hers);
        jobs.schedule("his", "@yearly", ZoneOffset.UTC, "work", 1);

        List<Long> members = operator.listed("group=" + group);

        members.forEach(id -> awaitPage(
                "/jobs/" + id, "DONE", "<h2>Checkpoint", "halfway", "customer%3A4%20%26%20co", "/jobs?group=" + group));
        assertThat(operator.listed("tag=customer%3A4%20%26%20co")).hasSize(2).isEqualTo(members);
        assertThat(operator.page("/schedules?tag=customer%3A4%20%26%20co"))
                .contains("run-hers")
                .doesNotContain("run-his");
        database.jdbc().update("update rowcall_job set payload = 'encoded work \"x\"'");
        awaitPage("/jobs/" + members.get(0), "It cannot be shown", "this node has no such bean");
    }

    @Test
    void schedulesArePagedSearchedAndPaused() {
        app.transactions()
                .executeWithoutResult(transaction -> numbers(121)
                        .forEach(number -> jobs.schedule(
                                "report-" + (1000 + number), "@yearly", ZoneOffset.UTC, "reports", number)));

        assertThat(Stream.iterate(
                                operator.page("/schedules"),
                                Objects::nonNull,
                                page -> Operator.next(page).map(operator::page).orElse(null))
                        .map(page -> StringUtils.countOccurrencesOf(page, "id=\"run-")))
                .containsExactly(50, 50, 21);
        assertThat(operator.page("/schedules?text=T-112"))
                .contains("report-1120")
                .doesNotContain("report-1119");
        assertThat(operator.page("/schedules?text=%25")).contains("No schedule matches");
        assertThat(operator.act("/schedules/report-1120/pause?text=1120")).contains("report-1120/resume");
        assertThat(operator.act("/schedules/report-1120/resume?text=1120")).contains("report-1120/pause");
    }

    private void awaitPage(String path, String... texts) {
        eventually(() -> assertThat(operator.page(path)).contains(texts));
    }
}
