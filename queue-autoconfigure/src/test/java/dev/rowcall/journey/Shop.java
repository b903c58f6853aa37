package dev.rowcall.journey;

import dev.rowcall.JobContext;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.Workflow;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/** An application that has a listener for each feature. Each notes what it has done in the table {@code ledger}. */
class Shop {

    record Order(int number, String customer) {}

    private final JdbcTemplate jdbc;

    Shop(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    @QueueListener(value = "fulfilment", topics = "order.placed")
    String fulfil(Order order, Workflow flow) {
        flow.transactionalStep("reserve", () -> note("reserved", order.number()));
        flow.onFailure("release", () -> note("released", order.number()));
        String card = flow.awaitSignal("paid", String.class, Duration.ofDays(1)).orElseThrow();
        flow.sleep("cool-off", Duration.ofMillis(10));
        return card + " " + flow.enqueue("ship", "parcels", order).await(String.class);
    }

    @QueueListener(value = "parcels", rateLimit = "100/s", globalConcurrency = "2")
    String ship(Order order, JobContext job) {
        Assert.state(job.attempt() > 1, "The printer is out of labels");
        job.reportProgress(100, "Printed");
        return "label-" + order.number();
    }

    @QueueListener(value = "accounts", transactional = true)
    void post(Order order) {
        note("posted", order.number());
        if (order.number() < 0) {
            throw new NonRetryableException("The number is negative");
        }
    }

    @QueueListener(value = "webhooks", partitionConcurrency = "1", partitionRateLimit = "100/s")
    void call(Order order, JobContext job) {
        note("called " + job.partition().orElseThrow(), order.number());
    }

    @QueueListener(value = "search", jobsPerCall = "10", transactional = true)
    void index(List<Order> orders) {
        orders.forEach(order -> note("indexed", order.number()));
    }

    @QueueListener("summaries")
    void summarize(String month, JobContext job) {
        note(month, (int) job.finishedGroup().orElseThrow().done());
    }

    @QueueListener(value = "clock", cron = "* * * * * *")
    void tick() {
        note("ticked", 0);
    }

    @QueueListener(value = "mailbox", fixedDelay = "500ms")
    void fetchMail() {
        note("fetched", 0);
    }

    private void note(String what, int number) {
        jdbc.update("insert into ledger (what, number) values (?, ?)", what, number);
    }
}
