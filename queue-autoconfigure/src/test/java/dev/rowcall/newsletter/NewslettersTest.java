package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Rows;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Status;

class NewslettersTest extends DatabaseTest {

    private final Queue<NewsletterDelivery> delivered = new ConcurrentLinkedQueue<>();

    @Test
    void aListenerGetsEachDeliveryOnceTheDraftIsStarted() {
        App app = startSending("rowcall.node=north");
        Newsletters newsletters = app.newsletters();
        long id = newsletters.create(NewsletterDraft.of("Winter", "Hello").withFrom("desk@example.com"));

        ImportReport report =
                newsletters.addRecipients(id, List.of("Reader One <One@Example.com>", "one@example.com", "nobody"));
        assertThat(List.of(report.added(), report.duplicates(), report.invalid()))
                .containsOnly(1L);
        throughout(Duration.ofMillis(300), () -> assertThat(delivered).isEmpty());
        assertThat(newsletters.start(id)).isTrue();

        awaitStatus(app, id, NewsletterStatus.SENT);
        assertThat(delivered)
                .extracting(
                        NewsletterDelivery::email,
                        NewsletterDelivery::name,
                        NewsletterDelivery::subject,
                        NewsletterDelivery::from)
                .containsExactly(
                        tuple("One@Example.com", Optional.of("Reader One"), "Winter", Optional.of("desk@example.com")));
        assertThat(newsletters.find(id).orElseThrow().sentByNode()).containsExactly(entry("north", 1L));
        assertThat(newsletters.start(id)).as("a second start").isFalse();
        assertThat(newsletters.purge(id)).isTrue();
        assertThat(newsletters.latest(5)).isEmpty();
    }

    @Test
    void eachOutcomeIsCommittedBeforeThatWorkersNextDelivery() {
        App app = start("rowcall.defaults.concurrency=1");
        Queue<Long> sentBefore = new ConcurrentLinkedQueue<>();
        Rows.RECIPIENTS.listen(
                app,
                (number, job) -> sentBefore.add(app.jdbc()
                        .queryForObject(
                                "select count(*) from newsletter_recipient where newsletter_recipient_status = 'SENT'",
                                Long.class)));

        Rows.RECIPIENTS.add(app, 100);

        Rows.RECIPIENTS.awaitDone(database, 100);
        assertThat(sentBefore)
                .containsExactlyElementsOf(LongStream.range(0, 100).boxed().toList());
    }

    @Test
    void rowsWithOnlyTheFixedColumnsAreSentAndALateRecipientReopensTheNewsletter() {
        App app = startSending();
        insertNewsletter(7, "NOT_SENT");
        insertRecipient(7, "first@example.com", "NOT_SENT", "0");
        awaitStatus(app, 7, NewsletterStatus.SENT);

        insertRecipient(7, "late@example.com", "NOT_SENT", "0");

        eventually(() -> assertThat(delivered)
                .extracting(NewsletterDelivery::subject)
                .containsExactly("Newsletter", "Newsletter"));
        awaitStatus(app, 7, NewsletterStatus.SENT);
    }

    @Test
    void theStoredStatusOfASentNewsletterFollowsALateRecipient() {
        start().close();
        insertNewsletter(1, "SENT");
        insertRecipient(1, "first@example.com", "SENT", "0");
        insertRecipient(1, "late@example.com", "NOT_SENT", "0");

        awaitStatus(start(), 1, NewsletterStatus.PROCESSING);
    }

    @Test
    void recipientsAreDueOnlyUnderASendingStatusAndAfterTheSendTime() {
        App app = startSending("rowcall.poll-interval=50ms");
        List<String> statuses = List.of("DRAFT", "PAUSED", "CANCELLED", "ARCHIVED", "NOT_SENT", "PROCESSING", "SENT");
        for (int id = 0; id < statuses.size(); id++) {
            insertNewsletter(id, statuses.get(id));
            insertRecipient(id, statuses.get(id) + "@example.com", "NOT_SENT", "0");
        }
        insertNewsletter(9, "NOT_SENT");
        database.jdbc()
                .update("update newsletter set newsletter_send_at = now() + interval '1 hour' where newsletter_id = 9");
        insertRecipient(9, "later@example.com", "NOT_SENT", "0");

        Rows.RECIPIENTS.awaitDone(database, 3);
        throughout(
                Duration.ofMillis(400),
                () -> assertThat(delivered)
                        .extracting(NewsletterDelivery::newsletterId)
                        .containsExactlyInAnyOrder(4L, 5L, 6L));
        assertThat(app.newsletters().find(3).orElseThrow().status()).isEqualTo(NewsletterStatus.UNKNOWN);
    }

    @Test
    void aRecipientThatAnotherProgramMarkedIsTakenOverOnlyWhenStale() {
        start().close();
        insertNewsletter(1, "PROCESSING");
        insertRecipient(1, "stale@example.com", "PROCESSING", "61 minutes");
        insertRecipient(1, "fresh@example.com", "PROCESSING", "59 minutes");

        startSending("rowcall.lease=1s");

        Rows.RECIPIENTS.awaitDone(database, 1);
        throughout(
                Duration.ofMillis(1_200),
                () -> assertThat(delivered)
                        .extracting(NewsletterDelivery::email)
                        .containsExactly("stale@example.com"));
    }

    @Test
    void idsThatAnotherProgramPickedAreSteppedOver() {
        Newsletters newsletters = start().newsletters();
        IntStream.of(1, 2, 3, 50).forEach(id -> insertNewsletter(id, "DRAFT"));

        assertThat(newsletters.create(NewsletterDraft.of("Winter", "Hello"))).isGreaterThan(50);
    }

    @Test
    void aNewsletterCanBePausedResumedAndCancelled() {
        App app = start();
        Newsletters newsletters = app.newsletters();
        Rows.RECIPIENTS.add(app, 5);
        Rows.RECIPIENTS.add(app, 7);

        assertThat(newsletters.pause(1)).isTrue();
        assertThat(newsletters.cancel(2)).isTrue();
        Rows.RECIPIENTS.listen(app, (number, job) -> {});
        throughout(
                Duration.ofMillis(400),
                () -> assertThat(Rows.RECIPIENTS.ready(database)).isEqualTo(12));
        assertThat(newsletters.resume(2)).isFalse();
        assertThat(newsletters.resume(1)).isTrue();

        awaitStatus(app, 1, NewsletterStatus.SENT);
        assertThat(newsletters.find(2).orElseThrow().notSent()).isEqualTo(7);
    }

    @Test
    void withNoSenderRecipientsWaitAndHealthSaysWhy() {
        App app = start();

        Rows.RECIPIENTS.add(app, 2);

        assertThat(app.health().getStatus()).isEqualTo(Status.UP);
        eventually(() -> assertThat(app.health().getDetails().get("newsletter"))
                .asString()
                .contains("no sender", "spring.mail.host"));
        assertThat(Rows.RECIPIENTS.ready(database)).isEqualTo(2);
    }

    @Test
    void aRefusedFileLeavesNothingBehindEvenIfTheCallerCommits() {
        App app = start();
        long id = app.newsletters().create(NewsletterDraft.of("Winter", "Hello"));
        String file = numbers(5_000).stream().map(n -> n + "@example.com\n").collect(Collectors.joining()) + "\"open";

        app.transactions()
                .executeWithoutResult(transaction -> assertThatExceptionOfType(RecipientFileException.class)
                        .isThrownBy(() -> app.newsletters()
                                .importRecipients(id, new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8))))
                        .withMessageContaining("line 5001"));

        assertThat(app.newsletters().find(id).orElseThrow().total()).isZero();
    }

    private App startSending(Object... parts) {
        App app = start(parts);
        app.listeners().register("newsletter", NewsletterDelivery.class, (delivery, job) -> delivered.add(delivery));
        return app;
    }

    private void awaitStatus(App app, long id, NewsletterStatus status) {
        eventually(() -> {
            assertThat(app.newsletters().find(id).orElseThrow().status()).isEqualTo(status);
            assertThat(database.texts("select newsletter_status from newsletter where newsletter_id = ?", id))
                    .containsExactly(status.name());
        });
    }

    private void insertNewsletter(long id, String status) {
        database.jdbc().update("""
                insert into newsletter (newsletter_id, newsletter_content, newsletter_status, newsletter_status_date)
                values (?, 'Hello', ?, now())""", id, status);
    }

    private void insertRecipient(long id, String email, String status, String ago) {
        database.jdbc().update("""
                insert into newsletter_recipient (newsletter_id, newsletter_recipient_email, newsletter_recipient_status,
                                                  newsletter_recipient_status_date)
                values (?, ?, ?, now() - ?::interval)""", id, email, status, ago);
    }
}
