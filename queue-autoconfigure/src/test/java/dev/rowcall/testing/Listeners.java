package dev.rowcall.testing;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowcall.BatchContext;
import dev.rowcall.JobContext;
import dev.rowcall.JobFailedEvent;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueEventListener;
import dev.rowcall.QueueFailureListener;
import dev.rowcall.QueueListener;
import dev.rowcall.StepFailedException;
import dev.rowcall.StepOptions;
import dev.rowcall.Workflow;
import dev.rowcall.harness.Gate;
import dev.rowcall.newsletter.NewsletterFinishedEvent;
import dev.rowcall.testing.TestKitTest.Cards;
import dev.rowcall.testing.TestKitTest.Receipt;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.Assert;
import org.springframework.web.context.request.RequestContextHolder;

/** The application that the test kit is tried on. */
class Listeners {
    final List<String> seen = new ArrayList<>();

    @Autowired
    Cards cards;

    @Autowired
    DataSource pool;

    @Autowired
    EntityManager entities;

    @Autowired
    JobQueue jobs;

    @QueueListener(value = "receipts", transactional = true, maxAttempts = "3")
    void write(int failures, JobContext job) {
        Receipt receipt = new Receipt();
        receipt.number = failures;
        entities.persist(receipt);
        entities.flush();
        jobs.enqueue("notes", "receipt " + failures);
        Assert.state(job.attempt() > failures, "A planned failure");
    }

    @QueueListener(value = "notes", jobsPerCall = "10")
    void note(List<String> texts) {
        seen.add(texts + (Thread.currentThread().getName().startsWith("rowcall") ? " elsewhere" : ""));
    }

    @QueueListener(value = "piles", jobsPerCall = "10", transactional = true, maxAttempts = "1")
    void pile(List<Integer> numbers, BatchContext batch) {
        numbers.forEach(number -> jobs.enqueue("written", number));
        if (numbers.contains(2)) {
            batch.fail(numbers.indexOf(2), new IllegalStateException("A planned failure"));
        }
    }

    @QueueListener(value = "hourly", cron = "@hourly")
    void hourly(Instant tick) {
        seen.add("hourly");
    }

    @QueueListener(value = "rested", fixedDelay = "10d", initialDelay = "100d")
    void rested() {
        seen.add("rested");
    }

    @QueueListener("orders")
    String order(int number, Workflow flow) {
        flow.transactionalStep("reserve", () -> jobs.enqueue("written", number));
        flow.onFailure("release", () -> seen.add("released " + number));
        String payment = flow.awaitSignal("paid", String.class, Duration.ofDays(2))
                .orElseThrow(() -> new NonRetryableException("Not paid"));
        flow.sleep("cool-off", Duration.ofMinutes(30));
        flow.enqueue("note", "notes", payment).await();
        return payment;
    }

    @QueueListener(value = "stumbling", maxAttempts = "2")
    void stumble(int number, Workflow flow) {
        flow.step("once", () -> seen.add("stepped"));
        throw new IllegalStateException("Outside a step");
    }

    @QueueListener("declined")
    void pay(int number, Workflow flow) {
        flow.transactionalStep("charge", () -> catchThrowable(cards::decline).toString());
    }

    @QueueListener(value = "lazy", maxAttempts = "1")
    void readLines(int number) {
        seen.add("lines " + entities.find(Receipt.class, number).items.size());
    }

    @QueueListener("curious")
    void lookAround(int number) {
        seen.add(RequestContextHolder.getRequestAttributes() + " "
                + SecurityContextHolder.getContext().getAuthentication());
        catchThrowable(() -> new JdbcTemplate(pool).update("delete from nowhere"));
    }

    @QueueListener("patient")
    void awaitANote(int number, JobContext job) {
        if (seen.isEmpty()) {
            job.snooze(Duration.ofMinutes(25));
        }
    }

    @QueueListener("forever")
    void snooze(int number, JobContext job) {
        job.snooze(Duration.ofHours(1));
    }

    @EventListener
    void on(NewsletterFinishedEvent finished) {
        seen.add("sent " + finished.newsletter().sent());
    }

    @EventListener
    void on(JobFailedEvent failure) {
        seen.add("failed after " + failure.attempts());
    }

    record Refunded(int number) {}

    @QueueEventListener(value = "refunds", maxAttempts = "1")
    void refund(Refunded event) {
        throw new IllegalStateException("A planned failure");
    }

    @QueueFailureListener("refunds")
    void gaveUp(Refunded event) {
        jobs.enqueue("outbox", event, JobOptions.defaults().withOrderKey("acme").withHeader("kind", "refund"));
    }

    @QueueListener(value = "metered", rateLimit = "1/h")
    void meter(int number) {}

    @QueueListener(value = "hanging", maxAttempts = "1")
    void hang(int number, Workflow flow) throws InterruptedException {
        try {
            flow.step(
                    "call",
                    StepOptions.defaults().withTimeout(Duration.ofMillis(1)).withMaxAttempts(1),
                    new Gate()::pass);
        } catch (StepFailedException failed) {
            seen.add("timed out " + failed.is(TimeoutException.class));
        }
    }

    @QueueListener(value = "stuck", timeout = "1ms", maxAttempts = "1")
    void stick(int number) throws InterruptedException {
        new Gate().pass();
    }

    @QueueListener("subscriptions")
    void subscribe(int month, Workflow flow) {
        if (flow.awaitAnySignal("month", Duration.ofDays(30), "cancelled").isEmpty()) {
            flow.step("renew", () -> seen.add("renewed"));
            flow.publishState(month);
            if (month < 120) {
                flow.continueWith(month + 1);
            }
        }
    }
}
