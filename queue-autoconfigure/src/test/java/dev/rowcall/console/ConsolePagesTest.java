package dev.rowcall.console;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.MailServer;
import dev.rowcall.testsupport.TestDatabase;
import java.sql.Connection;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.subethamail.smtp.RejectException;

@Tag("slow")
class ConsolePagesTest {
    private static final JobOptions PLAIN = JobOptions.defaults();

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#servers")
    void everyPageAndActionWorks(Product product) {
        try (TestDatabase database = product.newDatabase();
                App app = new App(database.url(), Operator.CONSOLE, Operator.ANONYMOUS)) {
            Operator operator = new Operator(app);
            List<Integer> numbers = IntStream.range(0, 60).boxed().toList();
            List<Long> ready = app.jobs().enqueueEach("a", numbers, number -> PLAIN.withPriority(-number / 25));
            List<Long> ordered = app.jobs().enqueueAll("b", numbers, PLAIN.withOrderKey("k & <b>"));

            assertThat(operator.listed("queue=a")).isEqualTo(ready);
            assertThat(operator.listed("")).hasSize(120).doesNotHaveDuplicates();
            assertThat(operator.listed("status=WAITING")).containsExactlyInAnyOrderElementsOf(ordered.subList(1, 60));
            assertThat(operator.listed("text=k+%26+%3Cb%3E")).containsExactlyInAnyOrderElementsOf(ordered);
            assertThat(operator.listed("text=k+%26+%3Cb%3E&status=READY&queue=b"))
                    .containsExactly(ordered.get(0));
            assertThat(operator.listed("queue=b&text=" + ready.get(7))).isEmpty();
            assertThat(operator.listed("text=" + ready.get(7))).containsExactly(ready.get(7));
            assertThat(operator.page("/jobs/" + ordered.get(0)))
                    .contains("k &amp; &lt;b&gt;")
                    .doesNotContain("<b>");
            assertThat(operator.get("/jobs/999").statusCode()).isEqualTo(404);
            assertThat(operator.get("/jobs?after=nonsense").statusCode()).isEqualTo(400);

            operator.act("/jobs/cancel?queue=a&status=READY");
            eventually(
                    () -> assertThat(operator.listed("status=CANCELLED")).containsExactlyInAnyOrderElementsOf(ready));
            assertThat(operator.act("/jobs/" + ready.get(0) + "/retry")).contains("The job was retried");
            assertThat(operator.act("/queues/a/pause")).contains("/queues/a/resume");
            app.jobs().schedule("yearly", "@yearly", ZoneOffset.UTC, "c", "report");
            assertThat(operator.act("/schedules/yearly/run")).contains("schedule:yearly", "report");

            Rows.RECIPIENTS.add(app, 3);
            assertThat(operator.page("/newsletters")).contains("0 sent, 3 to go");
            assertThat(operator.page("/newsletters/1")).contains("no live node has a sender");
            assertThat(operator.page("/newsletters/1/results.csv")).contains("2@example.com,,NOT_SENT");
            assertThat(operator.act("/newsletters/1/cancel"))
                    .contains("CANCELLED", "Not sent")
                    .doesNotContain("To go");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#forSlowTests")
    void aNewslettersPageExplainsDeferralsAndStallsAndSaysHowManyGotIt(Product product) {
        try (TestDatabase database = product.newDatabase();
                MailServer relay = new MailServer();
                App app = new App(
                        database.url(),
                        Operator.CONSOLE,
                        Operator.ANONYMOUS,
                        relay.properties(),
                        "rowcall.defaults.initial-backoff=1h")) {
            Operator operator = new Operator(app);
            relay.onRecipient(address -> {
                throw new RejectException(452, "Over quota");
            });
            Rows.RECIPIENTS.add(app, 5);
            eventually(() -> assertThat(operator.page("/newsletters/1"))
                    .contains("Deferred: 5. The next is tried at 2", "452 Over quota"));

            relay.onRecipient(address -> {
                throw new RejectException(550, "No");
            });
            assertThat(operator.act("/newsletters/1/try-now")).contains("to be tried now: 5");
            eventually(() ->
                    assertThat(operator.page("/newsletters/1")).contains("Sending is stalled", "Refused so far: 5"));
            operator.act("/newsletters/1/fail-refused");

            eventually(() -> assertThat(operator.page("/newsletters")).contains("SENT to 0 of 5", "5 failed"));

            relay.onRecipient(address -> {
                if (address.matches("[12]\\d@.*")) {
                    throw new RejectException(550, "No");
                }
            });
            Rows.RECIPIENTS.add(app, 200);
            eventually(() -> assertThat(operator.page("/newsletters/2")).contains("SENT to 180 of 200"));
        }
    }

    @Test
    void theTimeLeftFollowsFromTheLatestMails() {
        try (TestDatabase database = new TestDatabase();
                App app =
                        new App(database.url(), Operator.CONSOLE, Operator.ANONYMOUS, "rowcall.worker.enabled=false")) {
            Rows.RECIPIENTS.insert(database, 0, 10_000);
            database.jdbc().execute("""
                insert into rowcall_node values ('x', 'south', now(), now() + interval '1 hour', '{"queues": {"newsletter": {}}, "notificationsExpected": false}');
                update newsletter_recipient set newsletter_recipient_status = 'SENT',
                    newsletter_recipient_status_date = now() - (1000 - newsletter_recipient_id) * interval '1 second'
                where newsletter_recipient_id <= 1000""");

            assertThat(new Operator(app).page("/newsletters/1")).containsPattern("About 2 h 3\\d min left");
        }
    }

    @Test
    void theOverviewShowsOtherNodesTheirWorkAndWhatIsWrong() throws Exception {
        try (TestDatabase database = new TestDatabase();
                Connection forgotten = database.begin();
                App web = new App(
                        database.url(),
                        Operator.CONSOLE,
                        Operator.ANONYMOUS,
                        "rowcall.worker.enabled=false",
                        "rowcall.console.old-transaction=1s");
                App worker = new App(database.url(), LeanApplication.class, "rowcall.node=north")) {
            forgotten.createStatement().execute("select pg_current_xact_id()");
            Rows.JOBS.listen(
                    worker.listeners(), ListenerOptions.defaults().withGlobalConcurrency(7), (number, job) -> {});
            Rows.JOBS.add(web, 50);
            database.jdbc().update("""
                    insert into rowcall_node values ('x', 'south', now() - interval '1 hour', now() + interval '1 hour',
                        '{"queues": {}, "notificationsExpected": true, "whyPolling": "it is cut off", "ofALaterVersion": 1}')""");

            eventually(() -> assertThat(new Operator(web).page(""))
                    .contains("north", "at most 7 at once", "holds vacuum back", "not arriving at <strong>south")
                    .containsPattern("Now [1-9][\\d.]* done"));
        }
    }
}
