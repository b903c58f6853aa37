package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.testsupport.MailServer;
import jakarta.mail.internet.MimeMessage;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

class UnsubscribeTest extends DatabaseTest {
    private static final String BASE_URL = "https://news.example.com/shop";
    private static final String CONTENT = "<a href=\"{{unsubscribeUrl}}\">Leave</a>";

    private static final String SERVLET_PATH = "spring.mvc.servlet.path=/app";

    private final MailServer relay = closing(new MailServer());
    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void aLinkWorksOnAnotherNodeWithNoLoginAndAfterItsNewsletterIsGone() throws Exception {
        try (App sender = new App(
                database.url(),
                LeanApplication.class,
                relay.properties(),
                "rowcall.newsletter.base-url=" + BASE_URL + "/",
                SERVLET_PATH)) {
            sender.newsletters().start(sender.draft("News", CONTENT, "ann@example.com"));
            sender.awaitSent(1);
            assertThat(sender.newsletters().purge(1)).isTrue();
        }
        MimeMessage mail = relay.received().get(0).message();
        String link = mail.getHeader("List-Unsubscribe", null).replaceAll("[<>]", "");
        assertThat(mail.getHeader("List-Unsubscribe-Post")).containsExactly("List-Unsubscribe=One-Click");
        assertThat(relay.received().get(0).parts()).allMatch(part -> part.contains(link));

        App web = start(
                "spring.main.web-application-type=servlet",
                "server.address=127.0.0.1",
                "server.port=0",
                "server.servlet.context-path=/shop",
                SERVLET_PATH);
        String root = "http://127.0.0.1:" + web.context().getEnvironment().getProperty("local.server.port") + "/shop";
        String url = link.replace(BASE_URL, root);
        Suppressions list = web.bean(Suppressions.class);

        assertThat(send(HttpRequest.newBuilder(URI.create(url))).body()).contains("<form method=\"post\">");
        assertThat(post(url.substring(0, url.length() - 2), "text/plain", "").statusCode())
                .isEqualTo(404);
        assertThat(list.find("ann@example.com")).isEmpty();
        assertThat(post(url, "application/x-www-form-urlencoded", "List-Unsubscribe=One-Click")
                        .statusCode())
                .isEqualTo(200);
        assertThat(list.find("ann@example.com")).contains(SuppressionReason.UNSUBSCRIBED);
        String multipart =
                "--b\r\nContent-Disposition: form-data; name=\"List-Unsubscribe\"\r\n\r\nOne-Click\r\n--b--\r\n";
        assertThat(post(url, "multipart/form-data; boundary=b", multipart).body())
                .contains("You are unsubscribed");
        assertThat(send(HttpRequest.newBuilder(URI.create(root + "/app/orders")))
                        .statusCode())
                .as("the application's own rule")
                .isEqualTo(401);
    }

    @Test
    void aTemplateThatNeedsTheBaseUrlIsRefusedOrWaitsWithoutIt() {
        App without = start(LeanApplication.class, relay.properties());
        App with =
                start(LeanApplication.class, "rowcall.worker.enabled=false", "rowcall.newsletter.base-url=" + BASE_URL);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> without.draft("News", CONTENT, "a@example.com"))
                .withMessageContaining("base-url");
        with.newsletters().start(with.draft("News", CONTENT, "a@example.com"));

        eventually(() -> assertThat(
                        with.newsletters().find(1).orElseThrow().whyStalled().orElse(""))
                .contains("base-url"));
        assertThat(relay.count()).isZero();
    }

    private HttpResponse<String> post(String url, String type, String body) {
        return send(HttpRequest.newBuilder(URI.create(url))
                .header("Content-Type", type)
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
