package dev.rowcall.failures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobContext;
import dev.rowcall.JobFailure;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueFailureListener;
import dev.rowcall.QueueListener;
import dev.rowcall.Workflow;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.Gate;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#servers")
class FailureListenerTest extends DatabaseTest {

    record Call(String url) {}

    static class Listeners {
        final Queue<String> seen = new ConcurrentLinkedQueue<>();
        final Queue<JobFailure> failures = new ConcurrentLinkedQueue<>();

        @QueueListener(value = "webhooks", maxAttempts = "2", timeout = "1s")
        void call(Call call) throws InterruptedException {
            if (call.url().equals("hangs")) {
                new Gate().pass();
            }
            Assert.state(call.url().equals("works"), "Refused");
        }

        @QueueFailureListener(value = "webhooks", maxAttempts = "1")
        void gaveUp(Call call, JobFailure failure, JobContext job) {
            failures.add(failure);
            seen.add(StringUtils.truncate(call.url(), 20) + job.partition().orElse(""));
            Assert.state(!call.url().equals("fails twice"), "Again");
        }

        @QueueListener(value = "orders", maxAttempts = "1")
        void order(int number, Workflow flow) {
            flow.onFailure("release", () -> seen.add("released"));
            flow.step("charge", () -> Assert.state(false, "Declined"));
        }

        @QueueFailureListener("orders")
        void lost(JobFailure failure) {
            seen.add("lost " + failure.payload().orElseThrow());
        }
    }

    /** On H2, so many that the copy of the payload is longer than any payload may be. */
    private final int quotes;

    FailureListenerTest(Product product) {
        super(product);
        quotes = product == Product.H2 ? 300_000 : 3;
    }

    @Test
    void everyKindOfFailureGetsOneJobAndItsOwnFailureNone() {
        App app = startStepped(LeanApplication.class, Listeners.class, QUICK_RETRIES);
        Listeners listeners = app.bean(Listeners.class);
        long refused = app.jobs()
                .enqueue(
                        "webhooks",
                        new Call("refused in "),
                        JobOptions.defaults().withHeader("tenant", "acme").withPartition("acme"));
        app.jobs()
                .enqueueAll(
                        "webhooks",
                        Stream.of("works", "hangs", "fails twice", "\"".repeat(quotes))
                                .map(Call::new)
                                .toList());
        app.jobs().enqueue("orders", 7);
        String insert = "insert into rowcall_job (queue, payload, recoveries, crashes) values (?, ?, ?, ?)";
        database.jdbc().update(insert, "webhooks", "{\"url\": \"crashes\"}", 9, 9);
        database.jdbc().update(insert, "webhooks", "no JSON", 0, 0);
        database.jdbc().update(insert, "orders", "no JSON", 0, 0);

        clock.until(() -> assertThat(List.of(jobsIn("DONE"), jobsIn("FAILED"), jobsIn("READY") + jobsIn("PROCESSING")))
                .containsExactly(7L, 10L, 0L));

        assertThat(listeners.seen)
                .hasSize(8)
                .contains("refused in acme", "hangs", "fails twice", "crashes", "lost no JSON")
                .containsSubsequence("released", "lost 7");
        assertThat(listeners.failures)
                .filteredOn(failure -> failure.jobId() == refused)
                .singleElement()
                .extracting(JobFailure::queue, JobFailure::attempts, JobFailure::headers, JobFailure::error)
                .containsExactly(
                        "webhooks",
                        2,
                        Map.of("tenant", "acme"),
                        app.job(refused).lastError().orElseThrow());
        assertThat(database.texts(
                        "select last_error from rowcall_job where queue = 'webhooks-failures' and status = 'FAILED'"))
                .satisfiesExactlyInAnyOrder(
                        error -> assertThat(error).contains("Again"),
                        error -> assertThat(error).contains("cannot be read"));
    }

    @Test
    void theStatusAndTheListenersJobCommitTogether() {
        App app = startStepped(LeanApplication.class, Listeners.class, QUICK_RETRIES);
        database.jdbc().execute("alter table rowcall_job add constraint refuses check (queue <> 'webhooks-failures')");
        long id = app.jobs().enqueue("webhooks", new Call("refused"));

        clock.advance(Duration.ofSeconds(2));
        assertThat(app.job(id).status()).isEqualTo(JobStatus.PROCESSING);
        database.jdbc().execute("alter table rowcall_job drop constraint refuses");

        clock.until(() -> assertThat(app.bean(Listeners.class).seen).containsExactly("refused"));
    }
}
