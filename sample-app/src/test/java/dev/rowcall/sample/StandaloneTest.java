package dev.rowcall.sample;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample as the README starts it, on its embedded database and inbox. */
class StandaloneTest {

    @Test
    void itServesItsApiKeepsItsDataAndStopsItsDatabase(@TempDir Path data) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        String[] properties = {
            "sample.database.directory=" + data, "sample.database.port=" + port, "sample.inbox.port=0"
        };

        try (SampleNode node = new SampleNode(properties)) {
            assertThat(node.browse("/actuator/health").body()).contains("\"rowcall\":{\"status\":\"UP\"}");
            assertThat(node.browse("/api/newsletters/1").statusCode()).isEqualTo(401);
            assertThat(node.get("/api/newsletters/1").statusCode()).isEqualTo(404);

            HttpResponse<String> refused = node.upload("News", "name,phone\nA,1");
            assertThat(refused.statusCode()).isEqualTo(400);
            assertThat(refused.headers().firstValue("Content-Type")).contains("application/problem+json");
            assertThat(refused.body()).contains("no address column");
            assertThat(node.get("/api/newsletters/1").statusCode()).isEqualTo(404);

            assertThat(node.upload("News", "email\na@example.com\nA@example.com")
                            .body())
                    .isEqualTo("{\"id\":2,\"added\":1,\"duplicates\":1,\"invalid\":0,\"suppressed\":0,"
                            + "\"problems\":[{\"line\":3,\"reason\":\"'A@example.com' is a duplicate\"}]}");
            eventually(
                    () -> assertThat(node.get("/api/newsletters/2").body())
                            .isEqualTo(
                                    "{\"status\":\"SENT\",\"notSent\":0,\"processing\":0,\"sent\":1,\"failed\":0,\"skipped\":0}"));
            assertThat(node.json("/actuator/rowcall").get("queues").propertyNames())
                    .contains("invoices", "newsletter");
            assertThePagesWork(node);
            assertThat(node.process.output()).doesNotContain("HHH9", " ERROR ");
        }
        assertThatExceptionOfType(ConnectException.class)
                .isThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());

        try (SampleNode restarted = new SampleNode(properties)) {
            assertThat(restarted.json("/api/newsletters/2").get("sent").asInt()).isOne();
        }
    }

    private static void assertThePagesWork(SampleNode node) {
        node.submit("/login", "/login", "username=user&password=" + node.password());

        assertThat(node.submit("/", "/newsletters", "subject=%3Cb%3E&content=Hi&demoRecipients=3")
                        .body())
                .contains("3 added");
        eventually(() -> assertThat(node.browse("/newsletters/3").body()).contains("3 of 3 sent", "node-0-"));
        assertThat(node.browse("/inbox").body())
                .contains("reader-3@example.com", "&lt;b&gt;")
                .doesNotContain("<b>");
        assertThat(node.browse("/inbox/1").body()).contains("a@example.com", "sandbox");

        String job = node.submit("/", "/jobs", "number=7").uri().getPath();
        eventually(() -> assertThat(node.browse(job).body()).contains("DONE"));
    }
}
