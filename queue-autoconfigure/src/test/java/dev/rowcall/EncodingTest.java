package dev.rowcall;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.testsupport.TestDatabase;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A database that cannot store every character. */
class EncodingTest extends DatabaseTest {
    @ParameterizedTest
    @CsvSource({"LATIN1, €", "WIN1252, Ł"})
    void jsonArrivesAndOtherTextIsRefusedWithTheTransactionLeftUsable(String encoding, String missing) {
        database = closing(new TestDatabase(
                TestDatabase.sharedServer(), "encoding " + encoding + " locale 'C' template template0"));
        App app = start(LeanApplication.class, "rowcall.defaults.max-attempts=1");
        String text = "5 " + missing + " é 😀 $1 \\";
        Queue<String> arrived = new ConcurrentLinkedQueue<>();
        app.listeners().register("work", String.class, (payload, job) -> {
            arrived.addAll(List.of(payload, job.headers().get(text)));
            job.reportProgress(1, text);
            throw new IllegalStateException(text);
        });
        JobOptions options = JobOptions.defaults().withHeader(text, text);

        long id = app.transactions().execute(transaction -> {
            for (Runnable call : List.<Runnable>of(
                    () -> app.jobs()
                            .enqueue("work", "", options.withOrderKey("é").withUniqueKey(text)),
                    () -> app.draft("News", "Hello", "email,name\nlucja@example.com," + missing + "ucja"),
                    () -> app.newsletters().create(NewsletterDraft.of(text, "Hello")))) {
                assertThatIllegalArgumentException()
                        .isThrownBy(call::run)
                        .withMessageContainingAll(encoding, "lacks the '" + missing + "'");
            }
            return app.jobs().enqueue("work", text, options.withOrderKey("é"));
        });

        assertThat(app.awaitJob(id, JobStatus.FAILED).lastError().orElseThrow()).contains("5 ? é ?");
        assertThat(arrived).containsExactly(text, text);
        eventually(() -> assertThat(app.job(id).progress()).isPresent());
    }
}
