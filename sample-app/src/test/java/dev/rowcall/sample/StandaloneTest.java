package dev.rowcall.sample;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.rowcall.testsupport.Ports;
import dev.rowcall.testsupport.Programs;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.StringUtils;

/** The sample as the README starts it, on its embedded database and inbox. */
class StandaloneTest {

    private static final Path RULES = Path.of("../docs/prometheus-alerts.yml");

    @Test
    void itServesItsApiKeepsItsDataAndStopsItsDatabase(@TempDir Path data) throws IOException {
        int port = Ports.next();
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
            assertThat(node.get("/actuator/prometheus").body()).contains(metersOfTheAlertRules());
            assertThat(node.process.output()).doesNotContain("HHH9", " ERROR ");
        }
        assertThatExceptionOfType(ConnectException.class)
                .isThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());

        String[] asAnybody = StringUtils.addStringToArray(properties, "spring.security.user.roles=USER");
        try (SampleNode restarted = new SampleNode(asAnybody)) {
            assertThat(restarted.get("/actuator/rowcall").statusCode()).isEqualTo(403);
            assertThat(restarted.json("/api/newsletters/2").get("sent").asInt()).isOne();
        }
    }

    @Test
    void theAlertRulesAreValid() throws Exception {
        Process check = new ProcessBuilder(Programs.require("promtool"), "check", "rules", RULES.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(check.getInputStream()).asString(StandardCharsets.UTF_8).contains("SUCCESS");
        assertThat(check.waitFor()).isZero();
    }

    /** Each meter's name, and each label with its value, as a scrape shows them. */
    private static List<String> metersOfTheAlertRules() throws IOException {
        return Pattern.compile("rowcall_\\w+|\\w+=\"\\w+\"")
                .matcher(Files.readString(RULES))
                .results()
                .map(found -> found.group().startsWith("rowcall_") ? "# TYPE " + found.group() + " " : found.group())
                .toList();
    }
}
