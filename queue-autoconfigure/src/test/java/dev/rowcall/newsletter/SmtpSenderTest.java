package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.rowcall.QueueListener;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.MailServer;
import dev.rowcall.testsupport.Ports;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.RejectException;

@Tag("slow")
class SmtpSenderTest extends DatabaseTest {

    private static final Rows ROWS = Rows.RECIPIENTS;

    private final MailServer relay = closing(new MailServer());

    @Test
    void eachWorkerKeepsOneConnection() {
        App app = start(relay.properties(), "rowcall.queues.newsletter.concurrency=4");

        ROWS.add(app, 400);

        ROWS.awaitDone(database, 400);
        assertThat(relay.recipients()).hasSize(400).doesNotHaveDuplicates();
        assertThat(relay.connections()).isBetween(1, 4);
    }

    @ParameterizedTest
    @CsvSource({"'<p>Grüße, 李</p>', text/html", "'1 < 2\r\n.\r\nWrite to <a@example.com>\r\n', text/plain"})
    void theMailArrivesAsItWasWritten(String content, String type) throws Exception {
        Newsletters newsletters = start((Object) relay.properties()).newsletters();
        long id = newsletters.create(NewsletterDraft.of("Grüße", content).withTemplate(false));
        newsletters.addRecipients(id, List.of("Reader\r\nBcc: x <Reader@bücher.example>"));

        newsletters.start(id);

        ROWS.awaitDone(database, 1);
        MimeMessage mail = relay.received().get(0).message();
        assertThat(relay.recipients()).containsExactly("Reader@xn--bcher-kva.example");
        assertThat(mail.getSubject()).isEqualTo("Grüße");
        assertThat(mail.getFrom()).containsExactly(new InternetAddress("news@example.com"));
        assertThat(((InternetAddress) mail.getRecipients(Message.RecipientType.TO)[0]).getPersonal())
                .isEqualTo("Reader Bcc: x");
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat(mail.getMessageID()).endsWith(".1@example.com>");
        assertThat(mail.isMimeType(type)).isTrue();
        assertThat(mail.getContent()).isEqualTo(content);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eightBitSettingsLeaveTheMailReadable(boolean ownSender) throws Exception {
        JavaMailSenderImpl own = new JavaMailSenderImpl();
        own.setHost("127.0.0.1");
        own.setPort(relay.port());
        own.getJavaMailProperties().put("mail.smtp.allow8bitmime", "true");
        App app = start(
                LeanApplication.class,
                relay.properties(),
                ownSender ? own : "spring.mail.properties.mail.smtp.allow8bitmime=true");

        app.newsletters().start(app.draft("News", "Grüße aus Köln", "ann@example.com"));

        app.awaitSent(1);
        assertThat(relay.received().get(0).message().getContent()).isEqualTo("Grüße aus Köln");
    }

    @ParameterizedTest
    @ValueSource(strings = {"socketFactory.class=javax.net.ssl.SSLSocketFactory", "socketFactory.port=1"})
    void leftoverSettingsWithWhichSpringBootStillSendsWorkHereToo(String setting) {
        App app = start(relay.properties(), "spring.mail.properties.mail.smtp." + setting);
        assertThatNoException().isThrownBy(app.bean(JavaMailSenderImpl.class)::testConnection);

        ROWS.add(app, 1);

        ROWS.awaitDone(database, 1);
    }

    @Test
    void aRefusedRecipientFailsAloneAndADeferredOneIsRetried() {
        AtomicBoolean deferred = new AtomicBoolean();
        relay.onRecipient(address -> {
            if (address.startsWith("3@")) {
                throw new RejectException(550, "5.1.1 No such user");
            }
            if (address.startsWith("6@") && !deferred.getAndSet(true)) {
                throw new RejectException(451, "Try later");
            }
        });
        App app = start(relay.properties(), QUICK_RETRIES, "rowcall.defaults.concurrency=1");

        ROWS.add(app, 10);

        ROWS.awaitDone(database, 9);
        assertThat(database.texts(
                        "select last_error from newsletter_recipient where newsletter_recipient_status = 'FAILED'"))
                .singleElement()
                .asString()
                .contains("550 5.1.1 No such user");
        assertThat(ROWS.total(database, "sum(attempts)")).isEqualTo(11);
        assertThat(relay.connections()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRelayThatHangsUpCostsNoAttempt(boolean silently) {
        AtomicInteger mails = new AtomicInteger();
        relay.onSender(address -> {
            if (mails.incrementAndGet() % 6 == 0) {
                if (silently) {
                    throw new MailServer.HangUp();
                }
                throw new DropConnectionException(421, "Too many messages");
            }
        });
        App app = start(relay.properties(), "rowcall.defaults.concurrency=1");

        ROWS.add(app, 30);

        ROWS.awaitDone(database, 30);
        assertThat(relay.recipients()).hasSize(30).doesNotHaveDuplicates();
        assertThat(ROWS.total(database, "max(attempts)")).isOne();
    }

    @Test
    void aRelayThatRefusesTheSenderFailsNobodyAndSendingResumes() {
        relay.onSender(address -> {
            throw new RejectException(550, "Sender not allowed");
        });
        App app = start(relay.properties(), "rowcall.defaults.max-attempts=1");

        ROWS.add(app, 30);

        eventually(() -> assertThat(app.health().getDetails().get("newsletter"))
                .asString()
                .contains("Sender not allowed"));
        Newsletters elsewhere =
                start(LeanApplication.class, "rowcall.worker.enabled=false").newsletters();
        assertThat(elsewhere.find(1).orElseThrow().whyStalled())
                .hasValue("the relay takes no mail: 550 Sender not allowed");
        relay.onSender(address -> {});
        ROWS.awaitDone(database, 30);
        assertThat(app.health().getDetails()).doesNotContainKey("newsletter");
        eventually(() -> assertThat(database.number("select count(newsletter_stall) from newsletter"))
                .isZero());
    }

    @ParameterizedTest
    @CsvSource({
        "550, 5.4.5 Daily sending quota exceeded",
        "554, 5.7.1 Relay access denied",
        "454, Throttling failure",
        "550, No verified Sender Identity"
    })
    void aRefusalOfEveryRecipientFailsNobody(int code, String reply) {
        relay.onRecipient(address -> {
            throw new RejectException(code, reply);
        });
        App app = start(relay.properties(), "rowcall.defaults.max-attempts=1");

        ROWS.add(app, 30);

        eventually(() -> assertThat(app.health().getDetails().get("newsletter"))
                .asString()
                .contains(reply));
        assertThat(ROWS.inStatus(database, "FAILED")).isZero();
    }

    @Test
    void aNewsletterWithNoValidSenderHoldsUpNoOther() {
        App app = start(relay.properties(), "rowcall.defaults.batch-size=10");
        database.jdbc()
                .update("insert into newsletter (newsletter_content, newsletter_from) values ('Hello', 'nobody')");
        ROWS.insert(database, 0, 5_000);
        eventually(() -> assertThat(app.health().getDetails().get("newsletter"))
                .asString()
                .contains("no valid sender"));

        ROWS.add(app, 1_000);

        upTo(Eventually.PATIENCE).until(() -> relay.count() >= 1_000);
        assertThat(ROWS.inStatus(database, "FAILED")).isZero();
    }

    @Test
    void aSilentRelayTimesOut() throws IOException {
        ServerSocket silent = closing(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()));
        App app = start(
                relay.properties(),
                "spring.mail.port=" + silent.getLocalPort(),
                "spring.mail.properties.mail.smtp.timeout=200");

        ROWS.add(app, 1);

        eventually(() -> assertThat(app.health().getDetails().get("newsletter"))
                .asString()
                .contains("timed out"));
    }

    @Test
    void aClosedPortFailsNobodyAndSendingResumesWhenItOpens() throws IOException {
        int port = Ports.next();
        App app = start(
                LeanApplication.class,
                relay.properties(),
                "spring.mail.port=" + port,
                "rowcall.defaults.max-attempts=1");
        ROWS.add(app, 20);
        eventually(() -> assertThat(
                        app.newsletters().find(1).orElseThrow().whyStalled().orElse(""))
                .contains("refused"));

        MailServer late = closing(new MailServer(server -> server.port(port)));

        assertThat(app.awaitSent(1).sent()).isEqualTo(20);
        assertThat(late.count()).isEqualTo(20);
    }

    @Test
    void aMailThatWasStoredButNotConfirmedIsRepeatedUnderTheSameMessageId() throws MessagingException {
        relay.onStored(address -> {
            if (relay.count() == 1) {
                throw new MailServer.HangUp();
            }
        });
        App app = start(LeanApplication.class, relay.properties(), QUICK_RETRIES);

        ROWS.add(app, 1);

        app.awaitSent(1);
        assertThat(relay.count()).isEqualTo(2);
        assertThat(relay.received().get(1).message().getMessageID())
                .isEqualTo(relay.received().get(0).message().getMessageID());
        assertThat(app.newsletters()
                        .findAddress("0@example.com")
                        .get(0)
                        .lastError()
                        .orElseThrow())
                .startsWith("Possible duplicate");
    }

    @Test
    void aConnectionCarriesOnlySoManyMessages() {
        App app = start(
                LeanApplication.class,
                relay.properties(),
                "rowcall.defaults.concurrency=1",
                "rowcall.newsletter.messages-per-connection=4");

        ROWS.add(app, 12);

        app.awaitSent(1);
        assertThat(relay.connections()).isEqualTo(3);
    }

    @Test
    void theApplicationsOwnMailSenderIsUsedAsItIs() {
        JavaMailSenderImpl own = new JavaMailSenderImpl();
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "mail.smtp.host",
                "127.0.0.1",
                "mail.smtp.port",
                relay.port(),
                "mail.smtp.from",
                "bounces@example.com"));
        own.setSession(Session.getInstance(settings));
        Queue<String> senders = new ConcurrentLinkedQueue<>();
        relay.onSender(senders::add);
        App app = start(LeanApplication.class, own, "rowcall.newsletter.from=news@example.com");

        ROWS.add(app, 3);

        assertThat(app.awaitSent(1).sent()).isEqualTo(3);
        assertThat(senders).hasSize(3).containsOnly("bounces@example.com");
    }

    @Test
    void anAddressGoesToExactlyThatMailboxOrFailsWithTheReason() {
        App app = start(LeanApplication.class, relay.properties());
        relay.onRecipient(address -> {
            if (address.startsWith("throttling@")) {
                throw new RejectException(550, "5.1.1 <" + address + ">: unknown");
            }
        });
        database.jdbc().update("insert into newsletter (newsletter_content) values ('<p>{{name}}</p>')");
        database.jdbc().update("""
            insert into newsletter_recipient (newsletter_id, newsletter_recipient_email)
            select 1, unnest(array['miloš@example.com', 'ann@bücher.example', 'ann@straße.example', 'throttling@example.com'])""");

        assertThat(app.awaitSent(1).failed()).isEqualTo(3);
        assertThat(relay.recipients()).containsExactly("ann@xn--bcher-kva.example");
        assertThat(relay.received().get(0).source())
                .asString()
                .as("content from SQL")
                .contains("<p>{{name}}</p>");
        assertThat(app.newsletters()
                        .findAddress("ann@straße.example")
                        .get(0)
                        .lastError()
                        .orElseThrow())
                .contains("two ways");
    }

    static class OwnSender {
        @QueueListener("newsletter")
        void send(NewsletterDelivery delivery) {}
    }

    @Test
    void theApplicationsListenerTakesThePlaceOfTheSender() {
        ROWS.add(start(relay.properties(), OwnSender.class), 3);

        ROWS.awaitDone(database, 3);
        assertThat(relay.count()).isZero();
    }
}
