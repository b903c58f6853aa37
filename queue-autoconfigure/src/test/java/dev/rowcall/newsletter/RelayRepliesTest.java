package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.newsletter.ScriptedRelay.Step;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.health.contributor.Status;
import org.springframework.mail.javamail.JavaMailSenderImpl;

/** Whose fault a refusal is follows from what the relay does with other mail, and not from its words. */
@Tag("slow")
class RelayRepliesTest extends DatabaseTest {

    private static final Rows ROWS = Rows.RECIPIENTS;

    private final ScriptedRelay relay = closing(new ScriptedRelay());

    static Stream<Arguments> blocks() {
        return Stream.of(
                Arguments.of(Step.TEXT, "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
                Arguments.of(Step.RCPT, "554 5.7.1 <x>: Recipient address rejected: Access denied"),
                Arguments.of(Step.RCPT, "550-Kontingent erschöpft\r\n550 Bitte morgen wieder"),
                Arguments.of(Step.RCPT, "451 Trop de messages"));
    }

    @ParameterizedTest
    @MethodSource("blocks")
    void aBlockInMidSendFailsNobodyAndSendingResumes(Step step, String reply) {
        relay.at(step, address -> relay.stored.size() >= 20 ? reply : null);
        App app = send(500, "rowcall.defaults.max-attempts=2", QUICK_RETRIES);

        awaitStall(app, reply.substring(0, 14));
        int atStall = relay.tried.size();
        eventually(() -> assertThat(relay.tried).as("probes").hasSizeGreaterThan(atStall + 3));
        assertThat(Set.copyOf(relay.tried)).hasSizeLessThan(70);
        assertThat(find(app).failed()).isZero();
        relay.at(step, address -> null);

        assertThat(app.awaitSent(1).sent()).isEqualTo(500);
        assertThat(relay.stored).hasSize(500);
    }

    @Test
    void aStallShowsInAMeterAndLeavesHealthUp() {
        relay.at(Step.RCPT, address -> "554 Listed at a blocklist");
        App app = start((Object) relay.properties());

        ROWS.add(app, 50);

        eventually(() -> assertThat(
                        app.meters().get("rowcall.newsletter.stalled").gauge().value())
                .isOne());
        eventually(() -> assertThat(app.health().getDetails().get("newsletter"))
                .asString()
                .contains("blocklist"));
        assertThat(app.health().getStatus()).isEqualTo(Status.UP);
        relay.at(Step.RCPT, address -> null);
        eventually(() -> assertThat(
                        app.meters().get("rowcall.newsletter.stalled").gauge().value())
                .isZero());
    }

    @ParameterizedTest
    @CsvSource({
        "93, 0|50|92, 3, 554 Message rejected: Email address is not verified",
        "600, \\d*[05], 120, 550 5.7.54 Unable to relay",
        "600, 1\\d\\d, 100, 550 Unbekannt"
    })
    void thoseWhoAreRefusedWhileOthersAreTakenFail(int all, String bad, int failed, String reply) {
        relay.at(Step.RCPT, address -> address.matches("(" + bad + ")@.*") ? reply : null);

        App app = send(all);

        assertThat(app.awaitSent(1))
                .extracting(NewsletterInfo::sent, NewsletterInfo::failed)
                .containsExactly((long) all - failed, (long) failed);
        assertThat(database.texts(
                        "select last_error from newsletter_recipient where newsletter_recipient_status = 'FAILED'"))
                .allSatisfy(error -> assertThat(error).contains(reply));
        assertThat(relay.stored).doesNotHaveDuplicates();
    }

    @Test
    void aCodeThatNamesTheMailboxFailsItAtOnce() {
        relay.at(Step.RCPT, address -> "550 5.1.1 Inconnu");

        assertThat(send(30).awaitSent(1).failed()).isEqualTo(30);
        assertThat(relay.tried).hasSize(30);
    }

    @Test
    void withNoMailAcceptedEvenAFewStallUntilTheUserFailsThem() {
        relay.at(Step.RCPT, address -> "550 No");
        App app = send(3);
        awaitStall(app, "550 No");
        eventually(() -> assertThat(find(app).refused()).isEqualTo(3));

        assertThat(app.newsletters().failRefused(1)).isEqualTo(3);

        assertThat(app.awaitSent(1).failed()).isEqualTo(3);
        assertThat(app.newsletters()
                        .findAddress("1@example.com")
                        .get(0)
                        .lastError()
                        .orElseThrow())
                .endsWith(": 550 No");
    }

    @Test
    void deferredRecipientsAreExplainedAndCanBeTriedNow() {
        relay.at(Step.RCPT, address -> address.startsWith("0@") ? null : "452 4.2.2 Over quota");
        App app = send(6, "rowcall.defaults.initial-backoff=1h");
        eventually(() -> assertThat(find(app).deferred()).isEqualTo(5));
        assertThat(find(app).whyDeferred()).hasValue("The relay deferred the mail: 452 4.2.2 Over quota");
        assertThat(find(app).deferredUntil().orElseThrow())
                .isAfter(Instant.now().plus(Duration.ofMinutes(30)));
        relay.at(Step.RCPT, address -> null);

        assertThat(app.newsletters().retryDeferred(1)).isEqualTo(5);

        assertThat(app.awaitSent(1).sent()).isEqualTo(6);
        ByteArrayOutputStream results = new ByteArrayOutputStream();
        app.newsletters().exportResults(1, results);
        assertThat(results.toString(StandardCharsets.UTF_8)).doesNotContain("quota");
    }

    @Test
    void aDeferralKeepsItsRetriesAndThenFails() {
        relay.at(Step.RCPT, address -> address.matches("\\d*[05]@.*") ? "450 4.1.2 Domain not found" : null);

        App app = send(200, QUICK_RETRIES, "rowcall.defaults.max-attempts=4");

        assertThat(app.awaitSent(1).failed()).isEqualTo(40);
        assertThat(Collections.frequency(relay.tried, "100@example.com")).isBetween(4, 8);
    }

    @ParameterizedTest
    @CsvSource({
        "251 Will forward, false, false",
        "251 Will forward, false, true",
        "250 ok, true, false",
        "250 ok, true, true"
    })
    void anySuccessAfterTheTextIsOneCopy(String reply, boolean reportSuccess, boolean ownSender) {
        relay.at(Step.TEXT, address -> reply);
        JavaMailSenderImpl own = new JavaMailSenderImpl();
        own.setHost("127.0.0.1");
        own.setPort(relay.port());
        own.getJavaMailProperties().put("mail.smtp.reportsuccess", String.valueOf(reportSuccess));

        App app = send(3, ownSender ? own : "spring.mail.properties.mail.smtp.reportsuccess=" + reportSuccess);

        assertThat(app.awaitSent(1).sent()).isEqualTo(3);
        assertThat(relay.stored).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"354 What?", "no code at all", ScriptedRelay.THEN_RESET})
    void aSenselessReplyToTheTextCostsACopyPerAttemptAndNoMore(String reply) {
        relay.at(Step.TEXT, address -> reply);

        assertThat(send(2, QUICK_RETRIES, "rowcall.defaults.max-attempts=3")
                        .awaitSent(1)
                        .failed())
                .isEqualTo(2);
        assertThat(relay.stored).hasSize(6);
    }

    @Test
    void theConfirmationIsAwaitedPastTheReadTimeout() {
        relay.script = (step, address, connection) -> {
            Thread.sleep(step == Step.TEXT ? 1_500 : 0);
            return null;
        };

        App app = send(1, QUICK_RETRIES, "spring.mail.properties.mail.smtp.timeout=500");

        assertThat(app.awaitSent(1).sent()).isOne();
        assertThat(relay.stored).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "GREETING, 421 Too many",
        "GREETING, 554 Zu viele",
        "MAIL, 432 4.3.2 Limit",
        "RCPT, 451 Trop",
        "TEXT, 432 4.3.2 Limit"
    })
    void aConnectionLimitLowersTheConnectionsAndSpendsNoAttempt(Step limitedAt, String reply) {
        Set<Integer> admitted = new HashSet<>();
        AtomicInteger refusals = new AtomicInteger();
        relay.script = (step, address, connection) -> {
            synchronized (admitted) {
                admitted.retainAll(relay.open);
                if (admitted.size() < 3) {
                    admitted.add(connection);
                }
                boolean refused = step == limitedAt && !admitted.contains(connection);
                return refused && refusals.incrementAndGet() > 0 ? reply : null;
            }
        };

        App app = send(600, "rowcall.defaults.concurrency=8", "rowcall.newsletter.messages-per-connection=1000");

        assertThat(app.awaitSent(1).sent()).isEqualTo(600);
        assertThat(ROWS.total(database, "max(attempts)")).isOne();
        assertThat(refusals).hasValueBetween(1, 40);
        assertThat(relay.stored).hasSize(600);
    }

    @ParameterizedTest
    @EnumSource(names = {"RCPT", "TEXT"})
    void aRefusalCountsThoughTheConnectionIsResetAfterIt(Step step) {
        relay.at(step, address -> address.startsWith("2@") ? "550 5.1.1 Unknown" + ScriptedRelay.THEN_RESET : null);

        App app = send(6, "rowcall.defaults.concurrency=1");

        assertThat(app.awaitSent(1).sent()).isEqualTo(5);
        assertThat(ROWS.total(database, "max(attempts)")).isOne();
        assertThat(app.newsletters()
                        .findAddress("2@example.com")
                        .get(0)
                        .lastError()
                        .orElseThrow())
                .contains("550 5.1.1");
    }

    private App send(int recipients, Object... parts) {
        App app = start(Stream.concat(Stream.of(LeanApplication.class, relay.properties()), Stream.of(parts))
                .toArray());
        ROWS.add(app, recipients);
        return app;
    }

    private static NewsletterInfo find(App app) {
        return app.newsletters().find(1).orElseThrow();
    }

    private static void awaitStall(App app, String reason) {
        eventually(() -> assertThat(find(app).whyStalled().orElse("")).contains(reason));
    }
}
