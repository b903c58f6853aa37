package dev.rowcall.newsletter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

class LeftOutTest extends SteppedTest {

    private static final String FILE =
            "Email,Consent\nann@example.com,yes\nbo@example.com,no\ncy@example.com,yes\nnobody,yes\ndi@example.com,yes";

    private Newsletters newsletters;
    private Suppressions suppressions;

    @BeforeEach
    void cyHasUnsubscribed() {
        newsletters = app.newsletters();
        suppressions = app.bean(Suppressions.class);
        suppressions.add("cy@example.com", SuppressionReason.UNSUBSCRIBED);
    }

    @OnEachDatabase
    void aNewsletterKeepsWhoWasLeftOutAndWhy() {
        long id = app.draft("News", "Hello", FILE);
        suppressions.add("di@example.com", SuppressionReason.BOUNCED);
        newsletters.start(id);
        assertThat(newsletters.find(id).orElseThrow().status()).isEqualTo(NewsletterStatus.NOT_SENT);

        worker().listeners().register(Newsletters.QUEUE, NewsletterDelivery.class, (mail, job) -> {});

        until(() -> assertThat(newsletters.find(id).orElseThrow())
                .extracting(NewsletterInfo::sent, NewsletterInfo::skipped)
                .containsExactly(1L, 3L));
        assertThat(export(id))
                .containsPattern("bo@.*SKIPPED.*'Consent' says 'no'")
                .containsPattern("cy@.*SKIPPED.*UNSUBSCRIBED")
                .containsPattern("di@.*SKIPPED.*BOUNCED");
        ImportReport report = worker().newsletters().findImportReport(id).orElseThrow();
        assertThat(report.leftOut()).extracting(ImportReport.Problem::line).containsExactly(3L, 4L, 5L);
        assertThat(report.columns().get(1).leftOutByValue()).containsOnly(entry("no", 1L));
    }

    @OnEachDatabase
    void someoneWhoHasSubscribedAgainCanBeAddedAfterAll() {
        long id = app.draft("News", "Hello", FILE);
        suppressions.remove("cy@example.com");

        assertThat(newsletters
                        .addRecipients(id, List.of("CY@example.com", "bo@example.com"))
                        .added())
                .isOne();

        assertThat(newsletters.find(id).orElseThrow())
                .extracting(NewsletterInfo::notSent, NewsletterInfo::skipped)
                .containsExactly(3L, 1L);
    }

    @OnEachDatabase
    void anAddressThatHasBeenErasedIsInNoStoredReportOrRow() {
        long before = app.draft("News", "Hello", FILE);

        newsletters.eraseAddress("CY@example.com");

        for (long id : List.of(before, app.draft("News", "Hello", FILE))) {
            assertThat(export(id) + newsletters.findImportReport(id).orElseThrow())
                    .contains("bo@", "erased")
                    .doesNotContain("cy@");
        }
    }

    private String export(long id) {
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        newsletters.exportResults(id, csv);
        return csv.toString(StandardCharsets.UTF_8);
    }
}
