package dev.rowcall.console;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.QueueDatabaseRegistry;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.job.Databases;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.newsletter.sending.Mailing;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class DatabasePagesTest extends DatabaseTest {

    @Test
    void itShowsTheSumAndEachDatabasesOwnPages() throws Exception {
        App app = start(
                Operator.CONSOLE,
                Operator.ANONYMOUS,
                "rowcall.databases.acme.schema=acme",
                "rowcall.databases.bolt.schema=bolt",
                "rowcall.newsletter.base-url=https://shop.example");
        app.bean(QueueDatabaseRegistry.class).register("twin", app.bean(DataSource.class), "public");
        Operator operator = new Operator(app);
        long id = app.jobs().in("acme").enqueue("work", "of acme");
        app.jobs().in("bolt").enqueueAll("work", List.of("of bolt", "too"));

        eventually(() -> assertThat(operator.page("/databases"))
                .containsPattern("(?s)>work</th>.{0,99}data-label=\"Ready\">3<")
                .contains("/rowcall/in/acme\"", "the same tables as"));
        assertThat(operator.page("/databases?name=BO")).contains("/in/bolt\"").doesNotContain("/in/acme\"");
        assertThat(operator.page("/in/acme")).contains("/rowcall/in/acme/jobs", "Database </span>acme");
        assertThat(operator.page("/in/acme/jobs/" + id)).contains("of acme");
        assertThat(operator.act("/in/bolt/jobs/" + id + "/cancel")).contains("of bolt", "The cancel was accepted");
        assertThat(app.jobs().in("acme").find(id).orElseThrow().status()).isEqualTo(JobStatus.READY);
        assertThat(Stream.of("/jobs/" + id, "/in/nobody/jobs", "/in/acme/nothing", "/in/twin")
                        .map(path -> operator.get(path).statusCode()))
                .containsExactly(404, 404, 404, 503);

        String link = Mailing.of(app.bean(Databases.class).named("acme"))
                .links()
                .urlFor("ann@example.com")
                .orElseThrow()
                .replace(
                        "https://shop.example",
                        "http://127.0.0.1:" + app.context().getEnvironment().getProperty("local.server.port"));
        assertThat(Stream.of(link.replace("/acme/", "/bolt/"), link.replace("/acme/", "/nobody/"), link)
                        .map(DatabasePagesTest::post))
                .containsExactly(404, 404, 200);
        assertThat(app.bean(Suppressions.class).in("acme").find("ann@example.com"))
                .isPresent();
        assertThat(app.bean(Suppressions.class).in("main").find("ann@example.com"))
                .isEmpty();
    }

    private static int post(String url) {
        return HttpClient.newHttpClient()
                .sendAsync(
                        HttpRequest.newBuilder(URI.create(url))
                                .POST(HttpRequest.BodyPublishers.noBody())
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }
}
