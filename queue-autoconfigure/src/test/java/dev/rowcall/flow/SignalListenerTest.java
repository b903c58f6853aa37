package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.rowcall.JobContext;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.QueueSignalListener;
import dev.rowcall.UntakenSignal;
import dev.rowcall.Workflow;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#servers")
class SignalListenerTest extends DatabaseTest {
    private final Product product;

    static class Listeners {
        final Queue<String> seen = new ConcurrentLinkedQueue<>();

        @QueueListener("orders")
        void order(String fate, Workflow flow) {
            flow.awaitSignal("Paid up", String.class, Duration.ofDays(1))
                    .ifPresent(card -> flow.step("charge", () -> seen.add("took " + card)));
            if (fate.equals("fails")) {
                throw new NonRetryableException("Planned");
            }
        }

        @QueueSignalListener(queue = "orders", signal = "Paid up")
        void neverTaken(String card, UntakenSignal signal, JobContext job) {
            seen.add("refunded %s of %d for %s"
                    .formatted(card, signal.jobId(), job.headers().get("tenant")));
        }
    }

    SignalListenerTest(Product product) {
        super(product);
        this.product = product;
    }

    @Test
    void eachSignalIsTakenOrHandedOverOnceHoweverTheWorkflowEnds() {
        App app = startStepped(LeanApplication.class, Listeners.class, "rowcall.retention=0");
        List<Long> ids = app.jobs()
                .enqueueAll(
                        "orders",
                        List.of("ends", "fails", "is cancelled"),
                        JobOptions.defaults().withHeader("tenant", "acme"));
        ids.forEach(
                id -> Stream.of("first", "second").forEach(card -> app.jobs().signal(id, "Paid up", card)));
        app.jobs().signal(ids.get(1), "other", true);
        app.jobs().cancel(ids.get(2));
        List<String> expected = new ArrayList<>(
                List.of("took first", "took first", "refunded first of %d for acme".formatted(ids.get(2))));
        ids.forEach(id -> expected.add("refunded second of %d for acme".formatted(id)));

        clock.until(() -> assertThat(app.bean(Listeners.class).seen).containsExactlyInAnyOrderElementsOf(expected));
        database.jdbc()
                .update(
                        "insert into rowcall_signal (job_id, name, payload) values (?, 'Paid up', '\"late\"')",
                        ids.get(0));
        clock.advance(Duration.ofSeconds(11));

        expected.add("refunded late of %d for acme".formatted(ids.get(0)));
        assertThat(app.bean(Listeners.class).seen).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(app.job(ids.get(1)).untakenSignals())
                .extracting(UntakenSignal::name)
                .containsExactly("other");
    }

    @Test
    void theEndAndTheListenersJobCommitTogether() {
        assumeFalse(product.name().startsWith("HSQLDB"), "There the task does it");
        App app = startStepped(LeanApplication.class, Listeners.class);
        long id = app.jobs().enqueue("orders", "ends");
        Stream.of("first", "second").forEach(card -> app.jobs().signal(id, "Paid up", card));

        clock.until(() -> assertThat(app.job(id).status()).isEqualTo(JobStatus.DONE));

        assertThat(database.number("select count(*) from rowcall_job where queue like 'orders-untaken-paid-up-%'"))
                .isOne();
    }
}
