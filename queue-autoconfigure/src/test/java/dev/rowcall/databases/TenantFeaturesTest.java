package dev.rowcall.databases;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobContext;
import dev.rowcall.JobFailedEvent;
import dev.rowcall.JobFilter;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueEventListener;
import dev.rowcall.QueueFailureListener;
import dev.rowcall.QueueListener;
import dev.rowcall.Workflow;
import dev.rowcall.actuate.RowcallEndpoint;
import dev.rowcall.engine.Engine;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.testsupport.Eventually;
import io.micrometer.core.instrument.Gauge;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.event.EventListener;

/** Each feature in two schemas, whose jobs have the same ids. */
class TenantFeaturesTest extends DatabaseTest {

    private static final List<String> TENANTS = List.of("acme", "bolt");
    private static final String[] SCHEMAS = {"rowcall.databases.acme.schema=acme", "rowcall.databases.bolt.schema=bolt"
    };

    record Placed(String tenant) {}

    static class Listeners {

        final Set<String> heard = ConcurrentHashMap.newKeySet();

        @Autowired
        ApplicationEventPublisher events;

        @QueueListener(value = "ticks", cron = "* * * * * *")
        void tick(JobContext job) {
            heard.add("tick " + job.database());
        }

        @QueueListener(value = "orders", topics = "placed")
        String order(String tenant, Workflow flow) {
            flow.sleep("rest", Duration.ofMillis(10));
            String paid = flow.awaitSignal("paid", String.class, Duration.ofMinutes(5))
                    .orElseThrow();
            flow.step("publish", () -> events.publishEvent(new Placed(tenant)));
            return paid;
        }

        @QueueEventListener(value = "loyalty", orderKey = "'one'", maxAttempts = "1")
        void reward(Placed event) {
            throw new IllegalStateException("no points");
        }

        @QueueFailureListener("loyalty")
        void gaveUp(Placed event, JobContext job) {
            heard.add(event.tenant() + " failed in " + job.database());
        }

        @EventListener
        void failed(JobFailedEvent event) {
            heard.add("event " + event.database());
        }

        @QueueListener("newsletter")
        void mail(NewsletterDelivery mail, JobContext job) {
            heard.add(mail.email() + " from " + job.database());
        }
    }

    @Test
    void schedulesTopicsWorkflowsEventsFailuresAndNewslettersStayInTheirDatabase() {
        App app = start(LeanApplication.class, Listeners.class, SCHEMAS);

        for (String tenant : TENANTS) {
            JobQueue jobs = app.jobs().in(tenant);
            long id = jobs.publish("placed", tenant).get("orders");
            jobs.signal(id, "paid", "by " + tenant);
            assertThat(jobs.awaitResult(id, String.class, Eventually.PATIENCE)).hasValue("by " + tenant);

            Newsletters newsletters = app.newsletters().in(tenant);
            long newsletter = newsletters.create(NewsletterDraft.of("News", "Hello"));
            app.bean(Suppressions.class).in(tenant).add(tenant + "@example.com", SuppressionReason.UNSUBSCRIBED);
            newsletters.addRecipients(newsletter, List.of("acme@example.com", "bolt@example.com"));
            newsletters.start(newsletter);
            eventually(
                    () -> assertThat(newsletters.find(newsletter).orElseThrow().status())
                            .isEqualTo(NewsletterStatus.SENT));
        }

        eventually(() -> assertThat(app.bean(Listeners.class).heard)
                .containsExactlyInAnyOrder(
                        "tick main",
                        "tick acme",
                        "tick bolt",
                        "acme failed in acme",
                        "bolt failed in bolt",
                        "event acme",
                        "event bolt",
                        "bolt@example.com from acme",
                        "acme@example.com from bolt"));
        assertThat(database.texts("select distinct queue from rowcall_job")).containsExactly("ticks");
    }

    @Test
    void anotherNodeHearsOfAJobOfAnySchemaAndOfAResume() {
        App worker = start(LeanApplication.class, SCHEMAS, NO_POLLING);
        App producer = start(LeanApplication.class, SCHEMAS, "rowcall.worker.enabled=false");
        Queue<String> ran = new ConcurrentLinkedQueue<>();
        worker.listeners().register("work", String.class, (text, job) -> ran.add(text + " in " + job.database()));
        producer.jobs().in("acme").enqueue("work", "first");
        producer.jobs().in("bolt").enqueue("work", "first");
        eventually(() -> assertThat(ran).hasSize(2));
        eventually(() ->
                assertThat(worker.bean(Engine.class).channel().whyPolling()).isEmpty());
        ran.clear();

        producer.jobs().in("acme").pause("work");
        producer.jobs().in("acme").enqueue("work", "paused");
        producer.jobs()
                .in("bolt")
                .enqueue("work", "delayed", JobOptions.defaults().withDelay(Duration.ofMillis(200)));
        producer.jobs()
                .in("bolt")
                .enqueue("work", "partition", JobOptions.defaults().withPartition("p"));
        database.texts("select bolt.rowcall_enqueue('work', '\"sql\"'::text)");
        eventually(
                () -> assertThat(ran).containsExactlyInAnyOrder("delayed in bolt", "partition in bolt", "sql in bolt"));
        producer.jobs().in("acme").resume("work");

        eventually(() -> assertThat(ran).contains("paused in acme"));
    }

    @Test
    void aTenantsJobThatNothingRoutesEnqueuesNothingInTheMainDatabase() {
        App app = start(LeanApplication.class, SCHEMAS, "rowcall.defaults.max-attempts=1");
        app.listeners()
                .register(
                        "work",
                        Integer.class,
                        (number, job) -> app.transactions()
                                .execute(unrouted -> app.jobs().enqueue("next", number)));

        app.jobs().in("acme").enqueue("work", 1);

        eventually(() -> assertThat(database.texts("select coalesce(last_error, '') from acme.rowcall_job"))
                .singleElement()
                .asString()
                .contains("JobInterceptor"));
        assertThat(database.number("select count(*) from rowcall_job")).isZero();
    }

    @Test
    void aLookFindsWhatADeadNodeHasLeftInASchema() {
        App app = start(LeanApplication.class, SCHEMAS, "rowcall.lease=1s", "rowcall.poll-interval=50ms");
        app.listeners().register("work", Integer.class, (number, job) -> {});
        app.bean(JobAdmin.class).in("acme").queues();

        database.jdbc().execute("""
                insert into acme.rowcall_lease values (1, 'work', 'dead', now());
                insert into acme.rowcall_job (queue, payload, status, lease_id, attempts) values ('work', '1', 'PROCESSING', 1, 1), ('work', '2', 'PROCESSING', 2, 1);
                insert into acme.rowcall_job (queue, payload, priority, run_at) values ('work', '3', 5, now() + interval '1 second')""");

        eventually(() -> assertThat(database.texts("select status from acme.rowcall_job"))
                .containsExactly("DONE", "DONE", "DONE"));
    }

    @Test
    void aRateLimitCountsForEachDatabaseAndATotalOneForAll() {
        App app = start(
                LeanApplication.class,
                SCHEMAS,
                "rowcall.queues.each.rate-limit=1/h",
                "rowcall.queues.all.total-rate-limit=1/h",
                "rowcall.queues.quick.total-rate-limit=50/s");
        Map<String, Integer> starts = new ConcurrentHashMap<>();
        for (String queue : List.of("each", "all", "quick")) {
            app.listeners().register(queue, Integer.class, (number, job) -> starts.merge(queue, 1, Integer::sum));
            TENANTS.forEach(tenant -> app.jobs().in(tenant).enqueueAll(queue, numbers(10)));
        }

        Map<String, Integer> allowed = Map.of("each", 2, "all", 1, "quick", 20);
        eventually(() -> assertThat(starts).isEqualTo(allowed));
        throughout(Duration.ofMillis(300), () -> assertThat(starts).isEqualTo(allowed));
    }

    @Test
    void operatorsSeeTheSumAndChooseADatabase() {
        App app = start(SCHEMAS, "management.endpoints.web.exposure.include=rowcall");
        long id = app.jobs().in("acme").enqueue("work", 1);
        app.jobs().in("bolt").enqueueAll("work", numbers(2));
        JobAdmin admin = app.bean(JobAdmin.class);
        RowcallEndpoint endpoint = app.bean(RowcallEndpoint.class);

        assertThat(admin.databases()).containsExactly("acme", "bolt", "main");
        assertThat(admin.countInAllDatabases(JobFilter.all())).containsEntry(JobStatus.READY, 3L);
        eventually(() -> {
            app.meters().get("rowcall.queues").gauge().value();
            assertThat(app.meters()
                            .find("rowcall.depth")
                            .tags("queue", "work", "status", "READY")
                            .gauges())
                    .singleElement()
                    .extracting(Gauge::value)
                    .isEqualTo(3.0);
        });
        assertThatIllegalStateException().isThrownBy(() -> admin.cancel(id));
        assertThatThrownBy(() -> endpoint.change(id, RowcallEndpoint.Action.CANCEL))
                .isInstanceOf(InvalidEndpointRequestException.class);
        assertThat(endpoint.changeInDatabase("bolt", id, RowcallEndpoint.Action.CANCEL))
                .containsEntry("changed", true);
        assertThat(endpoint.inDatabase("acme", "" + id)).containsEntry("status", JobStatus.READY);
        assertThat(endpoint.inDatabase("bolt", "" + id)).containsEntry("status", JobStatus.CANCELLED);
        assertThat(endpoint.inDatabase("acme", "queues")).containsKey("queues");
        assertThat(endpoint.inDatabase("nobody", "queues")).isNull();
    }
}
