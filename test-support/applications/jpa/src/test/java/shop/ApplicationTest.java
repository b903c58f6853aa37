package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueListenerRegistry;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.support.TransactionTemplate;

@SpringBootTest
class ApplicationTest {
    @Autowired
    JobQueue jobs;

    @Autowired
    Newsletters newsletters;

    @Autowired
    QueueListenerRegistry listeners;

    @Autowired
    TransactionTemplate transactions;

    @Autowired
    JdbcTemplate jdbc;

    @Autowired
    Application.Orders orders;

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry properties) throws IOException {
        String url = EmbeddedPostgres.start().getJdbcUrl("postgres", "postgres");
        properties.add("spring.datasource.url", () -> url);
    }

    @Test
    void jobsArriveWholeAndTheirWritesCommitOnce() {
        Order order = new Order(
                List.of("seeds"), true, ZonedDateTime.parse("2027-03-01T00:30+01:00[Europe/Berlin]"), "Ring twice");

        List<Long> ids = transactions.execute(transaction -> jobs.enqueueAll(
                "orders", List.of(order, order), JobOptions.defaults().withOrderKey("ann")));

        await().atMost(Duration.ofMinutes(1))
                .until(() -> jobs.find(ids.get(1)).orElseThrow().status() == JobStatus.DONE);
        assertThat(orders.arrived).containsExactly(order, order);
        assertThat(jdbc.queryForList("select attempt from booking", Integer.class))
                .containsExactly(2, 2);
    }

    @Test
    void aNewsletterThatIsStartedInATransactionIsSent() {
        Queue<String> sent = new ConcurrentLinkedQueue<>();
        listeners.register(
                Newsletters.QUEUE, NewsletterDelivery.class, (delivery, job) -> sent.add(delivery.content()));

        long id = transactions.execute(transaction -> {
            long draft = newsletters.create(NewsletterDraft.of("News", "Hello {{email}}"));
            newsletters.addRecipients(draft, List.of("ann@example.com"));
            newsletters.start(draft);
            return draft;
        });

        await().atMost(Duration.ofMinutes(1))
                .until(() -> newsletters.find(id).orElseThrow().status() == NewsletterStatus.SENT);
        assertThat(sent).containsExactly("Hello ann@example.com");
    }

    @Test
    void aJobWhoseNodeHasGoneIsRecovered() {
        long id = jobs.enqueue("stranded", 1);

        jdbc.update("""
                with lease as (insert into rowcall_lease values (1, 'stranded', 'gone', now()))
                update rowcall_job set status = 'PROCESSING', lease_id = 1, attempts = 1 where id = ?""", id);

        await().atMost(Duration.ofMinutes(1))
                .until(() -> jobs.find(id).orElseThrow().recoveries() == 1);
    }

    @Test
    void kotlinsSealedDataClassesAreTypedJobs() {
        List<Refund> refunds = List.of(new Refund.Full(7), new Refund.Partial(7, 900));

        jobs.submitAll(refunds);

        await().atMost(Duration.ofMinutes(1)).until(() -> orders.refunds.size() == 2);
        assertThat(orders.refunds).containsExactlyInAnyOrderElementsOf(refunds);
    }
}
