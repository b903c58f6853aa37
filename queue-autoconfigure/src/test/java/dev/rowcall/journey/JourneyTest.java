package dev.rowcall.journey;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.engine.Engine;
import dev.rowcall.harness.Product;
import dev.rowcall.journey.Shop.Order;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.MailServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A shop's day, which takes it through every feature in real time. The rules of each have tests of their own, on a stepped clock. */
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#all")
class JourneyTest extends LiveNodes {

    private static final List<Order> ORDERS = numbers(6).stream()
            .map(number -> new Order(number, "customer-" + number % 2))
            .toList();

    private static MailServer relay;

    private final JobAdmin admin = app.bean(JobAdmin.class);

    @BeforeParameterizedClassInvocation
    static void openShop(Product product) {
        relay = new MailServer();
        startNodes(product, Shop.class, relay.properties());
    }

    @AfterParameterizedClassInvocation
    static void closeRelay(Product product) {
        relay.close();
    }

    @Test
    void everyFeatureWorksBesideTheOthers() {
        long newsletter = app.draft("News", "Hello {{name}}", "email,name\nann@example.com,Ann\nbo@example.com,Bo");
        app.newsletters().start(newsletter);
        admin.pause("webhooks", "customer-1");
        List<Long> workflows = app.transactions().execute(open -> takeOrders());
        app.transactions().executeWithoutResult(open -> {
            jobs.enqueue("accounts", new Order(99, "rolled back"));
            open.setRollbackOnly();
        });

        payOneAndCancelTheOther(workflows.get(0), workflows.get(1));
        resumeAPausedCustomer();
        tidyUpAfterAFailureAndAnExpiry();

        awaitNoted("posted", 0, 1, 2, 3, 4, 5);
        awaitNoted("indexed", 0, 1, 2, 3, 4, 5, 7);
        awaitNoted("December", 6);
        assertThat(app.awaitSent(newsletter).sent()).isEqualTo(2);
        assertThat(relay.recipients()).containsExactlyInAnyOrder("ann@example.com", "bo@example.com");
        eventually(() -> assertThat(List.of(noted("ticked"), noted("fetched"))).allMatch(runs -> runs.size() > 1));
        eventually(() -> assertThat(nodes)
                .flatMap(node -> node.bean(Engine.class).problems())
                .isEmpty());
    }

    private List<Long> takeOrders() {
        jobs.enqueueEach(
                "accounts",
                ORDERS,
                order -> PLAIN.withOrderKey(order.customer()).withUniqueKey("order-" + order.number()));
        jobs.enqueue("accounts", ORDERS.get(0), PLAIN.withUniqueKey("order-0"));
        jobs.enqueueEach("webhooks", ORDERS, order -> PLAIN.withPartition(order.customer()));
        jobs.enqueueGroup("search", ORDERS, PLAIN.withFollowUp("summaries", "December"));
        jobs.enqueueAll(
                "search",
                List.of(new Order(6, "a"), new Order(7, "a")),
                PLAIN.withDebounce("a", Duration.ofMillis(50)));
        return ORDERS.stream()
                .limit(2)
                .map(order -> jobs.publish("order.placed", order).get("fulfilment"))
                .toList();
    }

    private void payOneAndCancelTheOther(long paid, long cancelled) {
        eventually(() -> assertThat(app.job(cancelled).waitingFor()).isPresent());
        nodes.get(1).jobs().signal(paid, "paid", "visa");
        nodes.get(2).jobs().cancel(cancelled);

        assertThat(jobs.awaitResult(paid, String.class, Eventually.PATIENCE)).contains("visa label-0");
        app.awaitJob(cancelled, JobStatus.CANCELLED);
        assertThat(noted("reserved")).containsExactly(0, 1);
        assertThat(noted("released")).containsExactly(1);
    }

    private void resumeAPausedCustomer() {
        awaitNoted("called customer-0", 0, 2, 4);
        assertThat(noted("called customer-1")).isEmpty();
        admin.resume("webhooks", "customer-1");
        awaitNoted("called customer-1", 1, 3, 5);
    }

    private void tidyUpAfterAFailureAndAnExpiry() {
        long failing = jobs.enqueue("accounts", new Order(-1, "a"));
        long expiring = jobs.enqueue("unheard", 1, PLAIN.withExpiry(Duration.ofMillis(10)));
        assertThat(app.awaitJob(failing, JobStatus.FAILED).history()).hasSize(1);
        assertThat(app.awaitJob(expiring, JobStatus.CANCELLED).expired()).isTrue();

        admin.deleteAll(JobFilter.all().withErrorContaining("negative"));

        eventually(() -> assertThat(jobs.find(failing)).isEmpty());
        assertThat(jobs.purge("unheard", JobStatus.CANCELLED, Duration.ZERO)).isOne();
    }

    private static void awaitNoted(String what, Integer... numbers) {
        eventually(() -> assertThat(noted(what)).as(what).containsExactly(numbers));
    }
}
