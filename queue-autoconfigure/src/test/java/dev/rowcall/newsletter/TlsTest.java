package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.MailServer;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;

@Tag("slow")
class TlsTest extends DatabaseTest {
    private static final String PASSWORD = "a-password";
    private static final String STARTTLS = "spring.mail.properties.mail.smtp.starttls.enable=true";
    private static final String BUNDLE = "spring.mail.ssl.bundle=relay";
    private static final String SMTPS = "spring.mail.protocol=smtps";

    private static LocalhostCertificate certificate;
    private static SSLContext tls;

    private final AtomicReference<String> accepted = new AtomicReference<>(PASSWORD);
    private final AtomicInteger logins = new AtomicInteger();

    @BeforeAll
    static void makeACertificateForLocalhost(@TempDir Path directory) throws Exception {
        certificate = LocalhostCertificate.in(directory);
        tls = certificate.context();
    }

    @ParameterizedTest
    @ValueSource(strings = {STARTTLS, SMTPS, "spring.mail.ssl.enabled=true"})
    void mailGoesOutOverTlsAfterALogin(String way) {
        App app = sendThrough(relay(way), way, BUNDLE);

        assertThat(app.awaitSent(1).sent()).isEqualTo(5);
        assertThat(logins).hasPositiveValue();
    }

    @ParameterizedTest
    @CsvSource({
        STARTTLS + ", spring.mail.host=127.0.0.1, " + BUNDLE + ", 127.0.0.1",
        SMTPS + ", spring.mail.host=127.0.0.1, " + BUNDLE + ", 127.0.0.1",
        STARTTLS + ", spring.mail.host=localhost, no.bundle=true, certification path",
        SMTPS + ", spring.mail.host=localhost, no.bundle=true, certification path"
    })
    void aCertificateForAnotherHostOrFromAnUnknownIssuerGetsNoPassword(
            String way, String host, String trust, String reason) {
        App app = sendThrough(relay(way), way, host, trust);

        awaitStall(app, reason);
        assertThat(logins).hasValue(0);
    }

    @Test
    void aRelayWithoutStartTlsGetsNoPassword() {
        App app = sendThrough(closing(new MailServer(this::withLogin)), STARTTLS);

        awaitStall(app, "STARTTLS is required");
        assertThat(logins).hasValue(0);
    }

    @Test
    void aWrongPasswordFailsNobodyAndSendingResumes() {
        accepted.set("another");
        App app = sendThrough(relay(STARTTLS), STARTTLS, BUNDLE);
        awaitStall(app, "535");

        accepted.set(PASSWORD);

        assertThat(app.awaitSent(1).sent()).isEqualTo(5);
    }

    private MailServer relay(String way) {
        return closing(new MailServer(server -> way.equals(STARTTLS)
                ? withLogin(server).enableTLS().requireTLS().startTlsSocketFactory(tls)
                : withLogin(server).serverSocketFactory(tls)));
    }

    private SMTPServer.Builder withLogin(SMTPServer.Builder server) {
        return server.requireAuth()
                .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, password, connection) -> {
                    logins.incrementAndGet();
                    if (!password.equals(accepted.get())) {
                        throw new LoginFailedException();
                    }
                }));
    }

    private App sendThrough(MailServer relay, String... properties) {
        App app = start(
                LeanApplication.class,
                relay.properties(),
                "spring.mail.host=localhost",
                "spring.mail.username=news",
                "spring.mail.password=" + PASSWORD,
                certificate.bundle(),
                "rowcall.defaults.max-attempts=1",
                properties);
        Rows.RECIPIENTS.add(app, 5);
        return app;
    }

    private void awaitStall(App app, String reason) {
        eventually(() -> assertThat(
                        app.newsletters().find(1).orElseThrow().whyStalled().orElse(""))
                .contains(reason));
        assertThat(Rows.RECIPIENTS.inStatus(database, "FAILED") + Rows.RECIPIENTS.done(database))
                .isZero();
    }
}
