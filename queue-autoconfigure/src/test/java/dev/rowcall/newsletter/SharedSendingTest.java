package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.MailServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Nodes, newsletters and jobs that get in each other's way. */
@Tag("slow")
class SharedSendingTest extends DatabaseTest {
    private static final Rows ROWS = Rows.RECIPIENTS;

    private final MailServer relay = closing(new MailServer());

    @Test
    void suppressedAndLockedBatchesNeitherHoldUpTheRestNorEndTheNewsletter() throws SQLException {
        App app = start(LeanApplication.class, relay.properties(), "rowcall.defaults.batch-size=10");
        long id = app.draft(
                "News",
                "Hello",
                numbers(60).stream().map(n -> n + "@example.com\n").collect(Collectors.joining()));
        IntStream.range(20, 40)
                .forEach(n -> app.bean(Suppressions.class).add(n + "@example.com", SuppressionReason.BOUNCED));

        try (Connection locker = database.begin()) {
            locker.createStatement()
                    .execute("select from newsletter_recipient where newsletter_recipient_id <= 20 for update");
            app.newsletters().start(id);
            ROWS.awaitDone(database, 20);
            throughout(
                    Duration.ofMillis(600),
                    () -> assertThat(database.texts("select newsletter_status from newsletter"))
                            .doesNotContain("SENT"));
        }

        assertThat(app.awaitSent(id).skipped()).isEqualTo(20);
        assertThat(relay.recipients()).hasSize(40).doesNotHaveDuplicates();
    }

    @Test
    void pausingAndResumingFromDifferentNodesGivesOneCopyEachAndOneEnd() {
        CampaignTest.Events events = new CampaignTest.Events();
        List<App> nodes = Stream.generate(() -> start(LeanApplication.class, relay.properties(), events))
                .limit(2)
                .toList();
        ROWS.add(nodes.get(0), 1_500);

        for (int round = 0; relay.count() < 1_200; round++) {
            nodes.get(round % 2).newsletters().pause(1);
            nodes.get(1 - round % 2).newsletters().resume(1);
        }

        eventually(() -> assertThat(events.finished).isNotEmpty());
        throughout(Duration.ofMillis(400), () -> assertThat(events.finished).containsExactly("1: 1500 sent, 0 failed"));
        assertThat(relay.recipients()).hasSize(1_500).doesNotHaveDuplicates();
    }

    @Test
    void aSmallNewsletterAndAJobDoNotWaitForALargeSend() {
        App app = start(LeanApplication.class, relay.properties(), "rowcall.worker.shutdown-grace=1s");
        Rows.JOBS.listen(app, (number, job) -> {});
        database.jdbc().update("insert into newsletter (newsletter_content) values ('Hello')");
        ROWS.insert(database, 0, 200_000);
        eventually(() -> assertThat(relay.count()).isGreaterThan(300));
        int before = relay.count();

        ROWS.add(app, 10);
        app.awaitJob(app.jobs().enqueue("work", 1), JobStatus.DONE);

        assertThat(app.awaitSent(2).sent()).isEqualTo(10);
        assertThat(relay.count() - before).isLessThan(10_000);
    }
}
