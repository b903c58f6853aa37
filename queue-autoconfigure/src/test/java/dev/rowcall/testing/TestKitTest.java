package dev.rowcall.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import dev.rowcall.harness.Product;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.testsupport.TestDatabase;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Import;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.TestPropertySource;
import org.springframework.test.context.transaction.TestTransaction;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** The same tests under each kind of Spring test, on each database. A subclass's annotation would give no inherited test a transaction. */
@Transactional
@TestPropertySource(properties = "rowcall.queues.outbox.forward-to=kafka:orders")
abstract class TestKitTest {
    private static final JobOptions PLAIN = JobOptions.defaults();

    @Autowired
    JobQueue jobs;

    @Autowired
    TestJobQueue queue;

    @Autowired
    JobAdmin admin;

    @Autowired
    Listeners listeners;

    @Autowired
    Newsletters newsletters;

    @Autowired
    Suppressions suppressions;

    @Autowired
    EntityManager entities;

    @Autowired
    PlatformTransactionManager transactions;

    @Entity(name = "Receipt")
    static class Receipt {
        @Id
        int number;

        @ElementCollection
        List<String> items = new ArrayList<>();
    }

    static class Cards {
        @Transactional
        public void decline() {
            throw new IllegalStateException("Declined");
        }
    }

    @SpringBootConfiguration
    @EnableAutoConfiguration
    @Import({Listeners.class, Cards.class})
    static class Application {}

    static void use(Product product, DynamicPropertyRegistry properties) {
        TestDatabase database = product.newDatabase();
        properties.add("spring.datasource.url", database::url);
        properties.add("spring.jpa.hibernate.ddl-auto", () -> "create");
    }

    @BeforeEach
    void clear() {
        assertThat(TestTransaction.isActive()).isTrue();
        if (!getClass().isAnnotationPresent(DataJpaTest.class)) {
            TestTransaction.end();
        }
        assertThat(queue.clock().instant())
                .as("the clock that the last test left")
                .isBefore(Instant.now().plusSeconds(60));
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
    void theClockMakesDelayedAndDebouncedJobsDueAndOthersExpire() {
        Stream.of("@hourly", "@rested").forEach(this::switchOff);
        JobOptions debounced = PLAIN.withDebounce("key", Duration.ofMinutes(10), Duration.ofMinutes(15));
        queue.advance(Duration.ofDays(400));
        jobs.enqueue("notes", "delayed", PLAIN.withRunAt(queue.clock().instant().plus(Duration.ofMinutes(20))));
        jobs.enqueue("notes", "first", debounced);
        long stale = jobs.enqueue("notes", "stale", PLAIN.withExpiry(Duration.ofMinutes(5)));

        queue.advance(Duration.ofMinutes(9));
        assertThat(jobs.find(stale).orElseThrow().expired()).isTrue();
        jobs.enqueue("notes", "latest", debounced);
        queue.advance(Duration.ofMinutes(5));
        assertThat(queue.runDue()).isZero();
        queue.advance(Duration.ofMinutes(1));
        assertThat(queue.runDue()).isOne();
        queue.advance(Duration.ofMinutes(6));
        queue.runDue();

        assertThat(listeners.seen).containsExactly("[latest]", "[delayed]");
    }

    @RepeatedTest(2)
    void schedulesFireAsTheClockAdvancesAndItGoesBackAfterEachTest() {
        for (int days : List.of(99, 1, 9, 1)) {
            queue.advance(Duration.ofDays(days));
            queue.runDue();
            listeners.seen.add("|");
        }

        assertThat(Collections.frequency(listeners.seen, "hourly")).isEqualTo(4);
        assertThat(listeners.seen)
                .filteredOn(Predicate.not("hourly"::equals))
                .containsExactly("|", "rested", "|", "|", "rested", "|");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWorkflowOfTwoDaysIsPaidCancelledOrLeftToExpire(boolean byTheClock) {
        switchOff("@hourly");
        List<Long> ids = jobs.enqueueAll("orders", List.of(1, 2, 3));
        queue.runDue();

        jobs.signal(ids.get(0), "paid", "cash");
        jobs.cancel(ids.get(1));
        queue.runDue();
        assertThat(jobs.find(ids.get(0)).flatMap(JobInfo::waitingFor).map(StepInfo::name))
                .contains("cool-off");
        if (byTheClock) {
            queue.advance(Duration.ofDays(2));
            queue.runDue();
        } else {
            queue.runAll();
        }

        assertThat(jobs.awaitResult(ids.get(0), String.class, Duration.ZERO)).contains("cash");
        assertThat(queue.jobs("orders"))
                .extracting(JobInfo::status)
                .containsExactly(JobStatus.DONE, JobStatus.CANCELLED, JobStatus.FAILED);
        assertThat(listeners.seen).containsExactlyInAnyOrder("released 2", "[cash]", "released 3", "failed after 1");
        assertThat(queue.payloads("written", Integer.class)).containsExactly(1, 2, 3);
    }

    @Test
    void aFinishedStepStaysFinishedWhenItsRunThrows() {
        jobs.enqueue("stumbling", 1);

        queue.runAll();

        assertThat(listeners.seen).containsExactly("stepped", "failed after 2");
    }

    @Test
    void partitionsTakeTurnsAndAPausedOneWaits() {
        admin.pause("notes", "a");
        jobs.enqueue("notes", "paused", PLAIN.withPartition("a"));
        jobs.enqueueAll("notes", Collections.nCopies(11, "b"), PLAIN.withPartition("b"));
        jobs.enqueue("notes", "c", PLAIN.withPartition("c"));
        jobs.enqueue("notes", "later", PLAIN.withPartition("c").withDelay(Duration.ofDays(1)));

        assertThat(queue.runAll()).isEqualTo(13);

        assertThat(listeners.seen).containsExactly(Collections.nCopies(10, "b").toString(), "[c]", "[b]", "[later]");
        admin.cancelAll(JobFilter.all().withPartition("a"));
        queue.runDue();
        assertThat(queue.payloads("notes", String.class)).isEmpty();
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

    @Test
    void aJobEndsAsItWouldInProductionWhateverTheTestsThreadHasOpen() {
        Receipt receipt = new Receipt();
        receipt.number = 77;
        new TransactionTemplate(transactions).executeWithoutResult(open -> entities.persist(receipt));
        List<Long> ids = Stream.of("declined", "lazy", "curious")
                .map(name -> jobs.enqueue(name, 77))
                .toList();
        RequestContextHolder.setRequestAttributes(new ServletRequestAttributes(new MockHttpServletRequest()));
        SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("tester", ""));
        try {
            queue.runAll();
        } finally {
            RequestContextHolder.resetRequestAttributes();
            SecurityContextHolder.clearContext();
            new TransactionTemplate(transactions)
                    .executeWithoutResult(open -> entities.remove(entities.find(Receipt.class, 77)));
        }

        assertThat(jobs.find(ids.get(0)).flatMap(JobInfo::lastError).orElseThrow())
                .contains("rollback-only");
        assertThat(jobs.find(ids.get(1)).flatMap(JobInfo::lastError).orElseThrow())
                .contains("LazyInitializationException");
        assertThat(listeners.seen).contains("null null");
    }

    private void switchOff(String schedule) {
        queue.advance(Duration.ZERO);
        assertThat(admin.pauseSchedule(schedule)).isTrue();
    }

    @Test
    void anEventsFailureIsForwardedWithNoBroker(@Autowired ApplicationEventPublisher events) {
        events.publishEvent(new Listeners.Refunded(7));
        assertThat(queue.forwarded("outbox")).isEmpty();

        assertThat(queue.runDue()).isEqualTo(3);

        assertThat(queue.forwarded("outbox")).singleElement().satisfies(message -> {
            assertThat(message.body()).isEqualTo("{\"number\":7}");
            assertThat(message.key()).contains("acme");
            assertThat(message.headers())
                    .containsEntry("kind", "refund")
                    .containsEntry("rowcall-message-id", message.id());
        });
    }

    @Test
    void timeoutsAndLimitsApply() {
        jobs.enqueue("hanging", 1);
        long stuck = jobs.enqueue("stuck", 1);
        jobs.enqueueAll("metered", List.of(1, 2, 3, 4));

        assertThat(queue.runDue()).isEqualTo(3);
        queue.advance(Duration.ofHours(1));
        queue.runDue();
        assertThat(queue.payloads("metered", Integer.class)).containsExactly(3, 4);
        assertThat(queue.runAll()).isEqualTo(2);

        assertThat(listeners.seen).contains("timed out true");
        assertThat(jobs.find(stuck).orElseThrow().lastError().orElseThrow()).contains("timeout");
    }

    @Test
    void aSubscriptionRenewsUntilItsLastMonth() {
        long id = jobs.enqueue("subscriptions", 118);

        queue.runAll();

        assertThat(listeners.seen).hasSize(3);
        assertThat(jobs.state(id, Integer.class)).contains(120);
    }
}
