package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.LineServer;
import dev.rowcall.harness.Rows;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.StringUtils;

@Tag("slow")
class PostfixTest extends DatabaseTest {

    private static final Rows ROWS = Rows.RECIPIENTS;

    @Test
    void mailGoesOutAfterStartTlsAndALogin(@TempDir Path directory) throws Exception {
        LocalhostCertificate certificate = LocalhostCertificate.in(directory);
        Postfix postfix = closing(new Postfix(
                "smtpd_tls_security_level = encrypt",
                "smtpd_tls_chain_files = " + Files.writeString(directory.resolve("relay.pem"), certificate.asPem()),
                "smtpd_sasl_auth_enable = yes",
                "smtpd_sasl_type = dovecot",
                "smtpd_sasl_path = inet:127.0.0.1:"
                        + closing(new LineServer(PostfixTest::checkLogins)).port(),
                "smtpd_relay_restrictions = permit_sasl_authenticated, reject"));

        App app = send(
                postfix,
                30,
                certificate.bundle(),
                "spring.mail.ssl.bundle=relay",
                "spring.mail.properties.mail.smtp.starttls.enable=true",
                "spring.mail.username=news",
                "spring.mail.password=secret");

        assertEachGotOne(app, postfix, 30);
        assertThat(postfix.log()).contains("sasl_username=news");
    }

    @Test
    void aConnectionLimitSpendsNoAttempt() throws IOException {
        Postfix postfix = closing(
                new Postfix("smtpd_client_connection_count_limit = 3", "smtpd_client_event_limit_exceptions ="));

        App app = send(postfix, 500, "rowcall.defaults.concurrency=8");

        assertEachGotOne(app, postfix, 500);
        assertThat(ROWS.total(database, "max(attempts)")).isOne();
        assertThat(StringUtils.countOccurrencesOf(postfix.log(), "concurrency limit exceeded"))
                .isBetween(1, 50);
    }

    @Test
    @Tag("long")
    void aSenderBlockThatIsLiftedFailsNobody() throws IOException {
        Postfix postfix = closing(
                new Postfix("smtpd_sender_restrictions = check_sender_access inline:{news@example.com=REJECT}"));
        App app = send(postfix, 200);
        awaitStall(app, "554 5.7.1");

        postfix.reload();

        assertEachGotOne(app, postfix, 200);
    }

    @Test
    void aSizeLimitStallsUntilItIsRaised() throws IOException {
        Postfix postfix = closing(new Postfix("message_size_limit = 300"));
        App app = send(postfix, 50);
        awaitStall(app, "552 5.3.4");

        postfix.reload();

        assertEachGotOne(app, postfix, 50);
    }

    @Test
    void greylistingOnlyDelays() throws IOException {
        Map<String, Instant> firstSeen = new ConcurrentHashMap<>();
        LineServer policy = closing(new LineServer(peer -> {
            Instant first = Instant.now();
            for (String line = peer.read(); ; line = peer.read()) {
                if (line.startsWith("recipient=")) {
                    first = firstSeen.computeIfAbsent(line, recipient -> Instant.now());
                } else if (line.isEmpty()) {
                    peer.write(
                            first.plusSeconds(2).isBefore(Instant.now())
                                    ? "action=DUNNO\n\n"
                                    : "action=DEFER_IF_PERMIT Greylisted\n\n");
                }
            }
        }));
        Postfix postfix = closing(
                new Postfix("smtpd_recipient_restrictions = check_policy_service inet:127.0.0.1:" + policy.port()));

        assertEachGotOne(send(postfix, 300), postfix, 300);
        assertThat(postfix.log()).contains("Greylisted");
    }

    @Test
    void aRestartInMidSendMissesNobody() throws IOException {
        Postfix postfix = closing(new Postfix());
        App app = send(
                postfix,
                1_000,
                "rowcall.defaults.concurrency=4",
                "rowcall.queues.newsletter.rate-limit=200/s",
                QUICK_RETRIES);
        eventually(() -> assertThat(ROWS.done(database)).isGreaterThan(50));

        postfix.stop();
        awaitStall(app, "refused");
        postfix.command("start");

        assertThat(app.awaitSent(1).sent()).isEqualTo(1_000);
        // The stop may take the log lines of mails that were being discarded.
        eventually(() -> assertThat(Set.copyOf(postfix.delivered())).hasSizeGreaterThan(990));
        assertThat(postfix.delivered()).hasSizeLessThan(1_030);
    }

    /** The server's side of Dovecot's authentication protocol, by which Postfix checks a login. */
    private static void checkLogins(LineServer.Peer peer) throws IOException {
        String login =
                "resp=" + Base64.getEncoder().encodeToString("news\0news\0secret".getBytes(StandardCharsets.UTF_8));
        peer.write("VERSION\t1\t1\nMECH\tPLAIN\tplaintext\nSPID\t1\nCUID\t1\nDONE\n");
        for (String line = peer.read(); ; line = peer.read()) {
            if (line.startsWith("AUTH")) {
                peer.write((line.endsWith(login) ? "OK\t" : "FAIL\t") + line.split("\t")[1] + "\tuser=news\n");
            }
        }
    }

    private App send(Postfix postfix, int recipients, Object... parts) {
        App app = start(Stream.concat(Stream.of(LeanApplication.class, postfix.properties()), Stream.of(parts))
                .toArray());
        ROWS.add(app, recipients);
        return app;
    }

    private static void assertEachGotOne(App app, Postfix postfix, int recipients) {
        assertThat(app.awaitSent(1).sent()).isEqualTo(recipients);
        eventually(() -> assertThat(postfix.delivered()).hasSize(recipients).doesNotHaveDuplicates());
    }

    private static void awaitStall(App app, String reason) {
        eventually(() -> assertThat(
                        app.newsletters().find(1).orElseThrow().whyStalled().orElse(""))
                .contains(reason));
    }
}
