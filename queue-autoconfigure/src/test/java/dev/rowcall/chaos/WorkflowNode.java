package dev.rowcall.chaos;

import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.QueueSignalListener;
import dev.rowcall.Signal;
import dev.rowcall.UntakenSignal;
import dev.rowcall.Workflow;
import dev.rowcall.harness.LeanApplication;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** A node of the chaos run of workflows. Each effect is a row of the table {@code effects}, and an order's number decides its fate. */
class WorkflowNode {

    /** What becomes of an order. */
    enum Fate {
        PAID,
        PAID_WITH_A_FAILING_CHILD,
        UNPAID,
        CANCELLED,
        /** It loops through races. */
        SUBSCRIBED;

        static Fate of(int number) {
            return number % 10 < values().length ? values()[number % 10] : PAID;
        }
    }

    private final JdbcTemplate jdbc;

    WorkflowNode(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    public static void main(String[] arguments) {
        LeanApplication.run(WorkflowNode.class, arguments);
    }

    @QueueListener(value = "orders", concurrency = "6", maxAttempts = "100")
    int order(int number, Workflow flow) {
        if (Fate.of(number) == Fate.SUBSCRIBED) {
            return renew(number, flow);
        }
        flow.transactionalStep("reserve", () -> effect(number, "reserve"));
        flow.onFailure("release", () -> effect(number, "release"));
        Duration time = Fate.of(number) == Fate.UNPAID ? Duration.ofMillis(200) : Duration.ofDays(1);
        for (String part : List.of("first", "second")) {
            String paid =
                    flow.awaitSignal("paid", String.class, time).orElseThrow(() -> new NonRetryableException("Unpaid"));
            flow.transactionalStep(part, () -> effect(number, part + " " + paid));
        }
        flow.sleep("rest", Duration.ofMillis(100));
        return flow.enqueue("ship", "parcels", number).await(Integer.class);
    }

    @QueueListener(value = "parcels", concurrency = "2", maxAttempts = "100", transactional = true)
    int ship(int number) {
        effect(number, "ship");
        if (Fate.of(number) == Fate.PAID_WITH_A_FAILING_CHILD) {
            throw new NonRetryableException("Planned");
        }
        return -number;
    }

    @QueueListener(value = "quotes", concurrency = "2", maxAttempts = "100")
    void quote(int number) {}

    @QueueSignalListener(
            queue = "orders",
            signal = "paid",
            transactional = true,
            maxAttempts = "100",
            concurrency = "1")
    void refund(String payment, UntakenSignal signal) {
        jdbc.update(
                "insert into effects select number, ? from orders where job = ?", "handed " + payment, signal.jobId());
    }

    private int renew(int number, Workflow flow) {
        Signal first = flow.awaitAnySignal("answer", Duration.ofDays(1), "paid", "cancelled")
                .orElseThrow();
        String payment = first.payload(String.class);
        flow.transactionalStep("take", () -> effect(number, "took " + payment));
        if (first.name().equals("paid")) {
            long winner = flow.awaitAnyChild(
                            "quote", List.of(flow.enqueue("near", "quotes", 1), flow.enqueue("far", "quotes", 2)))
                    .id();
            long noted = flow.step("note", Long.class, () -> winner);
            flow.sleep("rest", Duration.ofMillis(50));
            flow.transactionalStep("agree", () -> effect(number, noted == winner ? "one winner" : "two winners"));
            flow.continueWith(number);
        }
        return number;
    }

    private void effect(int number, String name) {
        jdbc.update("insert into effects values (?, ?)", number, name);
    }
}
