package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.MailServer;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.context.event.EventListener;
import org.subethamail.smtp.RejectException;

/** What a team does with a newsletter from its draft to its results, on each database. */
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#servers")
class CampaignTest extends DatabaseTest {
    private static final String FILE = """
            Email,Name,Home Town,Phone
            Ann@example.com,"=1+1 <script>{{email}}
            Bcc: x@example.com",Zürich,555
            bo@example.com,Bo,,556
            """;

    private final MailServer relay = closing(new MailServer());
    private final Events events = new Events();
    private final App app;
    private final Newsletters newsletters;

    static class Events {
        final Queue<String> finished = new ConcurrentLinkedQueue<>();

        @EventListener
        void on(NewsletterFinishedEvent event) {
            finished.add(event.id() + ": " + event.newsletter().sent() + " sent, "
                    + event.newsletter().failed() + " failed");
        }
    }

    CampaignTest(Product product) {
        super(product);
        app = start(
                LeanApplication.class,
                relay.properties(),
                events,
                "rowcall.defaults.concurrency=1",
                "rowcall.poll-interval=100ms");
        newsletters = app.newsletters();
    }

    @Test
    void itIsPreviewedTestedScheduledSentRetriedAndExported() throws Exception {
        long id = app.draft("For {{name}}", "<p>Hello {{name}}{{#homeTown}} in {{home_town}}{{/homeTown}}</p>", FILE);
        assertThat(newsletters.preview(id).orElseThrow().text().orElseThrow()).endsWith(" in Zürich");
        assertThatExceptionOfType(RecipientFileException.class)
                .isThrownBy(() -> app.draft("Hi", "{{Town}}", FILE))
                .withMessageContainingAll("{{Town}}", "'Home Town'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> newsletters.addRecipients(id, List.of("cy@example.com")))
                .withMessageContaining("homeTown");

        relay.onRecipient(address -> {
            if (address.startsWith("bo@")) {
                throw new RejectException(550, "No such user");
            }
        });
        newsletters.sendTest(id, "Desk <desk@example.com>");
        assertThat(relay.received().get(0).parts())
                .containsExactly("Hello Desk in Zürich", "<p>Hello Desk in Zürich</p>");
        assertThatIllegalStateException()
                .isThrownBy(() -> newsletters.sendTest(id, "bo@example.com"))
                .withMessageContaining("550 No such user");

        assertThat(newsletters.start(id, Instant.now().plus(Duration.ofHours(1))))
                .isTrue();
        assertThat(newsletters.pause(id) && newsletters.resume(id)).isTrue();
        throughout(Duration.ofMillis(300), () -> assertThat(relay.count()).isOne());
        assertThat(newsletters.start(id, Instant.now().plusMillis(200))).isTrue();
        eventually(() -> assertThat(events.finished).containsExactly(id + ": 1 sent, 1 failed"));

        MailServer.Received mail = relay.received().get(1);
        assertThat(mail.message().getSubject()).isEqualTo("For =1+1 <script>{{email}} Bcc: x@example.com");
        assertThat(mail.message().getHeader("Bcc")).isNull();
        assertThat(mail.parts().get(1)).contains("&lt;script&gt;{{email}}");
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        newsletters.exportResults(id, csv);
        assertThat(csv.toString(StandardCharsets.UTF_8))
                .startsWith("\uFEFFemail,name,status,status_date,attempts,last_error\r\nAnn@example.com,\"'=1+1 ")
                .endsWith(",1,The relay keeps refusing the mail: 550 No such user\r\n");

        relay.onRecipient(address -> {});
        assertThat(newsletters.retryFailed(id)).isOne();
        eventually(() ->
                assertThat(events.finished).containsExactly(id + ": 1 sent, 1 failed", id + ": 2 sent, 0 failed"));
        assertThat(relay.recipients()).containsExactly("desk@example.com", "Ann@example.com", "bo@example.com");
    }

    @Test
    void aSendTimeHoldsForRecipientsThatAreAddedAfterItWasSet() {
        long id = newsletters.create(NewsletterDraft.of("News", "Hello"));
        newsletters.start(id, Instant.now().plus(Duration.ofHours(1)));

        newsletters.addRecipients(id, List.of("a@example.com"));

        throughout(
                Duration.ofMillis(300),
                () -> assertThat(newsletters.find(id).orElseThrow().status()).isEqualTo(NewsletterStatus.NOT_SENT));
    }

    @Test
    void aSuppressedAddressIsNeverMailedAlsoOnceItIsErased() {
        Suppressions list = app.bean(Suppressions.class);
        long id = app.draft(
                "News",
                "Hello",
                "email,status\na@example.com,\nb@bücher.example,\nc@example.com,\nd@example.com,\nD@example.com,bounced");
        relay.onStored(address -> list.add("B@xn--bcher-kva.example", SuppressionReason.COMPLAINED));

        newsletters.start(id);

        assertThat(app.awaitSent(id).skipped()).isEqualTo(2);
        assertThat(relay.recipients()).containsExactly("a@example.com", "c@example.com");
        assertThat(newsletters.findAddress("b@XN--bcher-kva.example"))
                .extracting(RecipientInfo::status)
                .containsExactly(RecipientStatus.SKIPPED);

        assertThat(newsletters.eraseAddress("B@bücher.example")).isOne();
        assertThat(newsletters.findAddress("b@bücher.example")).isEmpty();
        assertThat(database.number("select count(email) from rowcall_suppression"))
                .isZero();
        long next = newsletters.create(NewsletterDraft.of("News", "Hello"));
        assertThat(newsletters.addRecipients(next, List.of("B@BÜCHER.EXAMPLE")).suppressed())
                .isOne();
        newsletters.start(next);
        eventually(() -> assertThat(events.finished).contains(next + ": 0 sent, 0 failed"));
        assertThat(list.remove("b@bücher.example")).isTrue();
        assertThat(newsletters.addRecipients(next, List.of("b@bücher.example")).added())
                .isOne();
    }
}
