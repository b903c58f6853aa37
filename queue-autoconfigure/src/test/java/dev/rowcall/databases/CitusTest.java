package dev.rowcall.databases;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobContext;
import dev.rowcall.JobFilter;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueListener;
import dev.rowcall.StepInfo;
import dev.rowcall.Workflow;
import dev.rowcall.harness.App;
import dev.rowcall.harness.CitusCluster;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.job.Databases;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/** A schema for each tenant, spread over two workers. */
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CitusTest {

    private static final List<String> TENANTS = List.of("acme", "bolt");
    private static final int JOBS = 300;

    private CitusCluster cluster;
    private TestDatabase database;
    private App worker;
    private App producer;

    static class Listeners {

        @Autowired
        JdbcTemplate jdbc;

        private final Set<String> tried = ConcurrentHashMap.newKeySet();

        @QueueListener(value = "book", transactional = true)
        void book(String text) {
            jdbc.update("insert into ledger values (?)", text);
        }

        @QueueListener(value = "echo", topics = "said")
        String echo(String text) {
            return text;
        }

        @QueueListener(
                value = "limited",
                rateLimit = "100/s",
                globalConcurrency = "2",
                partitionConcurrency = "1",
                partitionRateLimit = "100/s",
                breakAfter = "1")
        String limited(String text, JobContext job) {
            job.reportProgress(50, "half");
            job.checkpoint(text);
            Assert.state(!tried.add(job.database()), "The first attempt fails");
            return text;
        }

        @QueueListener("flow")
        String flow(String text, Workflow flow) {
            flow.transactionalStep("write", () -> book("step " + text));
            flow.sleep("rest", Duration.ofMillis(10));
            String child = flow.enqueue("child", "echo", text).await(String.class);
            return child
                    + flow.awaitSignal("go", String.class, Duration.ofMinutes(5))
                            .orElseThrow();
        }
    }

    @BeforeAll
    void startCluster() throws IOException {
        cluster = new CitusCluster();
        database = cluster.coordinator();
        TENANTS.forEach(tenant -> database.jdbc()
                .execute("create schema %1$s; create table %1$s.ledger (text text primary key)".formatted(tenant)));
        String[] settings = {
            "rowcall.databases.acme.schema=acme",
            "rowcall.databases.bolt.schema=bolt",
            "rowcall.lease=4s",
            "rowcall.defaults.initial-backoff=10ms"
        };
        worker = new App(database.url(), Listeners.class, settings);
        producer = new App(database.url(), LeanApplication.class, settings, "rowcall.worker.enabled=false");
        worker.bean(JobAdmin.class).countInAllDatabases(JobFilter.all());
        assertThat(TENANTS.stream().map(cluster::workerOf)).containsExactlyInAnyOrder(1, 2);
    }

    @AfterAll
    void stopCluster() throws Exception {
        for (AutoCloseable started : new AutoCloseable[] {producer, worker, cluster}) {
            if (started != null) {
                started.close();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"acme", "bolt"})
    void aJobCommitsWithItsTenantsOwnWriteAndEachFeatureWorksWhileTheOtherWorkerIsDown(String tenant) {
        int other = 3 - cluster.workerOf(tenant);
        cluster.kill(other);
        try {
            useEachFeature(tenant);
        } finally {
            restart(other);
        }
    }

    @Test
    void whileAWorkerIsDownTheOthersTenantsGoOnAndThenItsOwnFinish() {
        int down = cluster.workerOf("acme");
        enqueueAndAwaitTheFirst("acme", "k");

        cluster.kill(down);
        enqueueAndAwaitTheFirst("bolt", "k");
        awaitAll("bolt", "k");
        eventually(() -> assertThat(worker.bean(Databases.class).problems()).containsOnlyKeys("acme"));
        restart(down);

        awaitAll("acme", "k");
        eventually(() -> assertThat(worker.bean(Databases.class).problems()).isEmpty());
    }

    @Test
    void aSchemaMovesToAnotherWorkerAndBackDuringADrain() {
        for (String mode : List.of("block_writes", "force_logical")) {
            int to = 3 - cluster.workerOf("bolt");
            enqueueAndAwaitTheFirst("bolt", "m" + to);

            cluster.move("bolt", to, mode);

            assertThat(cluster.workerOf("bolt")).isEqualTo(to);
            awaitAll("bolt", "m" + to);
        }
    }

    /** A session on the coordinator keeps its connection to the worker, and fails once when it next uses that. Only Rowcall's tasks try again. */
    private void restart(int node) {
        cluster.start(node);
        producer.bean(HikariDataSource.class).getHikariPoolMXBean().softEvictConnections();
    }

    private void useEachFeature(String tenant) {
        JobQueue jobs = producer.jobs().in(tenant);
        JobOptions plain = JobOptions.defaults();
        producer.transactions().executeWithoutResult(transaction -> {
            book(tenant, "undone");
            transaction.setRollbackOnly();
        });
        producer.transactions().executeWithoutResult(transaction -> book(tenant, "kept"));
        long flow = jobs.enqueue("flow", "a", plain.withUniqueKey("order"));
        jobs.signal(flow, "go", "b");
        List<Long> ids = new ArrayList<>(jobs.enqueueAll("echo", List.of("1", "2", "3"), plain.withOrderKey("key")));
        ids.add(jobs.enqueue("echo", "debounced", plain.withDebounce("typing", Duration.ofMillis(50))));
        ids.add(jobs.enqueue("echo", "urgent", plain.withPriority(5).withExpiry(Duration.ofHours(1))));
        ids.add(jobs.enqueue("limited", "partition", plain.withPartition("p")));
        ids.add(jobs.publish("said", "published").get("echo"));
        ids.add(database.number("select " + tenant + ".rowcall_enqueue('echo', '\"sql\"'::text)"));
        ids.add(jobs.enqueue("echo", "x".repeat(500_000)));
        long group = jobs.enqueueGroup("echo", List.of("g1", "g2"), plain.withFollowUp("book", "followed"));
        jobs.scheduleWithFixedDelay("once", Duration.ofDays(1), "book", "scheduled", plain);
        jobs.enqueueAll("unheard", List.of(1, 2));
        JobAdmin admin = producer.bean(JobAdmin.class).in(tenant);
        admin.cancelAll(JobFilter.all().withQueue("unheard"));
        long undone = jobs.enqueue("flow", "undone");
        eventually(() -> assertThat(jobs.find(undone).orElseThrow().waitingFor().map(StepInfo::name))
                .hasValue("go"));
        assertThat(jobs.cancel(undone)).isTrue();
        eventually(() -> assertThat(jobs.find(undone).orElseThrow().status()).isEqualTo(JobStatus.CANCELLED));
        assertThat(jobs.retry(undone) && jobs.pause("unheard") && jobs.resume("unheard"))
                .isTrue();
        long expiring = jobs.enqueue("expiring", 1, plain.withExpiry(Duration.ofMillis(1)));
        eventually(() -> assertThat(jobs.find(expiring).orElseThrow().expired()).isTrue());
        ids.add(jobs.enqueue("echo", "later", plain.withDelay(Duration.ofDays(1))));
        assertThat(admin.runNow(ids.get(ids.size() - 1))).isTrue();

        assertThat(jobs.awaitResult(flow, String.class, Eventually.PATIENCE)).hasValue("ab");
        assertThat(ids)
                .allSatisfy(id -> assertThat(jobs.awaitResult(id, String.class, Eventually.PATIENCE))
                        .isPresent());
        eventually(() -> assertThat(database.texts("select text from " + tenant + ".ledger where text !~ '^[km][0-9]'"))
                .containsExactlyInAnyOrder("own kept", "kept", "step a", "step undone", "followed", "scheduled"));
        assertThat(jobs.groupResults(group, String.class)).hasSize(2);
        eventually(() -> assertThat(jobs.purge("unheard", JobStatus.CANCELLED, Duration.ZERO))
                .isEqualTo(2));
        controlJobs(jobs, admin);
        assertThat(worker.bean(AllQueues.class).read(tenant)).isPresent();
        worker.bean(Databases.class).named(tenant).upkeep().takeTurn();
        Eventually.throughout(
                Duration.ofSeconds(2),
                () -> assertThat(worker.bean(Databases.class).problems()).doesNotContainKey(tenant));
    }

    private static void controlJobs(JobQueue jobs, JobAdmin admin) {
        JobOptions hers = JobOptions.defaults().withTag("customer:1");
        long id = jobs.enqueue("old", 1, hers.withUniqueKey("reminder"));
        jobs.enqueueAll("old", List.of(2, 3), hers.withOrderKey("hers"));
        jobs.scheduleWithFixedDelay("hers", Duration.ofDays(1), "old", 4, hers.withDelay(Duration.ofDays(1)));
        assertThat(jobs.enqueue("old", 5, hers.withUniqueKey("reminder").replacing()))
                .isEqualTo(id);
        assertThat(jobs.reschedule("old", "reminder", Instant.now().plusSeconds(600)))
                .isTrue();
        assertThat(admin.moveQueue("old", "new")).isEqualTo(3);
        assertThat(admin.search(JobFilter.all().withTag("customer:1"), 100).jobs())
                .hasSize(3);
        assertThat(admin.erase("customer:1", Eventually.PATIENCE)).isTrue();
        assertThat(jobs.find(id)).isEmpty();
    }

    private void book(String tenant, String text) {
        producer.jdbc().execute("set local search_path to " + tenant);
        producer.jdbc().update("insert into ledger values (?)", "own " + text);
        producer.jobs().enqueue("book", text);
    }

    /** They come due over some seconds, so that the drain is still under way at what follows. */
    private void enqueueAndAwaitTheFirst(String tenant, String prefix) {
        producer.jobs()
                .in(tenant)
                .enqueueEach(
                        "book",
                        IntStream.range(0, JOBS)
                                .mapToObj(number -> prefix + number)
                                .toList(),
                        text -> JobOptions.defaults()
                                .withDelay(Duration.ofMillis(10 * Long.parseLong(text.substring(prefix.length())))));
        eventually(() -> assertThat(written(tenant, prefix)).isPositive());
    }

    /** A repeat would break the ledger's key, and so leave its job open. */
    private void awaitAll(String tenant, String prefix) {
        eventually(() -> assertThat(written(tenant, prefix)).isEqualTo(JOBS));
        assertThat(database.texts(
                        "select distinct status from " + tenant + ".rowcall_job where payload like ?",
                        "\"" + prefix + "%"))
                .containsExactly("DONE");
    }

    private long written(String tenant, String prefix) {
        return database.number("select count(*) from " + tenant + ".ledger where text ~ ?", "^" + prefix + "[0-9]");
    }
}
