package dev.rowcall.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.BatchContext;
import dev.rowcall.JobContext;
import dev.rowcall.JobFailedEvent;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueListener;
import dev.rowcall.harness.Product;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterFinishedEvent;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.testsupport.TestDatabase;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.context.event.EventListener;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.util.Assert;

/** The same tests under each kind of Spring test, on each database. */
abstract class TestKitTest {
    private static final JobOptions PLAIN = JobOptions.defaults();

    @Autowired
    JobQueue jobs;

    @Autowired
    TestJobQueue queue;

    @Autowired
    Listeners listeners;

    @Autowired
    Newsletters newsletters;

    @Autowired
    Suppressions suppressions;

    @Autowired
    EntityManager entities;

    @Entity(name = "Receipt")
    static class Receipt {
        @Id
        int number;
    }

    @SpringBootConfiguration
    @EnableAutoConfiguration
    @Import(Listeners.class)
    static class Application {}

    static class Listeners {
        final List<String> seen = new ArrayList<>();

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
    }

    static void use(Product product, DynamicPropertyRegistry properties) {
        TestDatabase database = product.newDatabase();
        properties.add("spring.datasource.url", database::url);
        properties.add("spring.jpa.hibernate.ddl-auto", () -> "create");
    }

    @BeforeEach
    void clear() {
        queue.clear();
        listeners.seen.clear();
    }

    @Test
    void dueJobsRunOnRequestAndDelayedOnesInTheOrderOfTheirTimes() {
        jobs.enqueue("notes", "next week", PLAIN.withDelay(Duration.ofDays(7)).withPriority(9));
        jobs.enqueue("notes", "tomorrow", PLAIN.withDelay(Duration.ofDays(1)));
        jobs.enqueueAll("notes", List.of("a", "b"));
        assertThat(queue.payloads("notes", String.class)).containsExactly("next week", "tomorrow", "a", "b");

        assertThat(queue.runDue()).isEqualTo(2);
        assertThat(queue.payloads("notes", String.class)).containsExactly("next week", "tomorrow");
        assertThat(queue.runAll()).isEqualTo(2);

        assertThat(listeners.seen).containsExactly("[a, b]", "[tomorrow]", "[next week]");
    }

    @Test
    void failedAttemptsAreRolledBackAndRetriedUntilTheyAreSpent() {
        jobs.enqueueAll("receipts", List.of(2, 5));

        assertThat(queue.runAll()).isEqualTo(7);

        assertThat(queue.jobs("receipts"))
                .extracting(JobInfo::status, JobInfo::attempts)
                .containsExactly(tuple(JobStatus.DONE, 3), tuple(JobStatus.FAILED, 3));
        assertThat(entities.createQuery("select number from Receipt", Integer.class)
                        .getResultList())
                .containsExactly(2);
        assertThat(listeners.seen).containsExactlyInAnyOrder("[receipt 2]", "failed after 3");
    }

    @Test
    void successorsAndFollowUpsRunAndAPausedQueueOrASnoozedJobWaits() {
        jobs.enqueueGroup("notes", List.of("a", "b"), PLAIN.withOrderKey("key").withFollowUp("notes", "then"));
        jobs.enqueue("forever", 1);
        jobs.pause("receipts");
        jobs.enqueue("receipts", 0);

        assertThat(queue.runDue()).isEqualTo(4);

        assertThat(listeners.seen).containsExactly("[a]", "[b]", "[then]");
        assertThat(queue.payloads("forever", Integer.class)).containsExactly(1);
    }

    @Test
    void startedNewslettersAreSentIntoAList() {
        long id = newsletters.create(NewsletterDraft.of("For {{name}}", "Hello"));
        newsletters.addRecipients(id, List.of("Ann <ann@example.com>", "bo@example.com"));
        suppressions.add("bo@example.com", SuppressionReason.BOUNCED);
        assertThat(queue.sendNewsletters()).isEmpty();
        newsletters.start(id);

        assertThat(queue.sendNewsletters())
                .extracting(NewsletterDelivery::email, NewsletterDelivery::subject)
                .containsExactly(tuple("ann@example.com", "For Ann"));

        assertThat(newsletters.find(id).orElseThrow().skipped()).isOne();
        assertThat(listeners.seen).containsExactly("sent 1");
        assertThat(queue.sendNewsletters()).isEmpty();
    }

    @Test
    void timePassesForAllJobsAlike() {
        jobs.enqueue("patient", 1);
        jobs.enqueue("notes", "late", PLAIN.withDelay(Duration.ofHours(1)));

        assertThat(queue.runAll()).as("at 0, 25, 50, 60 and 75 minutes").isEqualTo(5);
    }

    @Test
    void aTransactionalBatchKeepsNoWriteOfAJobThatItFailed() {
        jobs.enqueueAll("piles", List.of(1, 2, 3));

        queue.runDue();

        assertThat(queue.payloads("written", Integer.class)).containsExactly(1, 3);
    }
}
