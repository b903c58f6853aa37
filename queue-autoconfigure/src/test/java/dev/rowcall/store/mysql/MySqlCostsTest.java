package dev.rowcall.store.mysql;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobFilter;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.admin.store.JobLine;
import dev.rowcall.admin.store.JobSearchRepository;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.JobScanRepository;
import dev.rowcall.keys.store.PassedOverRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.testsupport.MySqlServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What the servers read beside a backlog. A statement that sorts reads all of it, and a claim would then lock all of it. */
@Tag("long")
@ParameterizedClass
@EnumSource(
        value = Product.class,
        names = {"MYSQL", "MARIADB"})
class MySqlCostsTest extends DatabaseTest {

    private static final int BACKLOG = 20_000;

    private final Product product;

    MySqlCostsTest(Product product) {
        super(product);
        this.product = product;
    }

    @Test
    void nothingButACountReadsTheBacklog() throws IOException {
        MySqlServer server = startLoggingServer();
        App app = start("rowcall.poll-interval=100ms", "rowcall.defaults.rate-limit=500/s");
        Stream.of(Rows.values()).forEach(rows -> rows.add(app, BACKLOG));
        app.jobs()
                .enqueueEach(
                        "ordered",
                        numbers(BACKLOG),
                        number -> JobOptions.defaults().withOrderKey("one"));
        database.jdbc().execute("analyze table rowcall_job, newsletter_recipient");
        server.administer("set global slow_query_log = on");

        App worker = start("rowcall.poll-interval=100ms", "rowcall.defaults.rate-limit=200/s");
        Map<String, AtomicInteger> ran =
                Map.of("work", new AtomicInteger(), "newsletter", new AtomicInteger(), "ordered", new AtomicInteger());
        Stream.of(Rows.values())
                .forEach(rows -> rows.listen(
                        worker, (number, job) -> ran.get(rows.queue()).incrementAndGet()));
        worker.listeners()
                .register(
                        "ordered",
                        Integer.class,
                        (number, job) -> ran.get("ordered").incrementAndGet());
        eventually(() -> assertThat(ran.values()).allMatch(count -> count.get() > 50));
        new Stores(worker)
                .database()
                .inEngineTransaction(tx -> JobScanRepository.of(tx).queues());
        worker.close();

        assertThat(loggedStatements()).allMatch(statement -> statement.contains("count("));
    }

    /** The statistics then say that all jobs have the same key and the same group, namely none. */
    @Test
    void theFirstKeysAndGroupsReadNoEarlierJob() throws IOException {
        MySqlServer server = startLoggingServer();
        App app = start("rowcall.defaults.global-concurrency=4");
        Rows.JOBS.insert(database, 0, BACKLOG);
        database.jdbc()
                .batchUpdate("update rowcall_job set status = 'DONE'", "alter table rowcall_job stats_auto_recalc = 0");
        database.jdbc().execute("analyze table rowcall_job");
        server.administer("set global slow_query_log = on");

        JobOptions options = JobOptions.defaults();
        List<Long> ordered = app.jobs().enqueueAll("work", numbers(3), options.withOrderKey("key"));
        app.jobs().cancel(ordered.get(0));
        app.jobs().enqueueEach("work", numbers(3), number -> options.withUniqueKey("key"));
        long group = app.jobs().enqueueGroup("work", numbers(3), options.withFollowUp("work", 0));
        App worker = start("rowcall.defaults.global-concurrency=4");
        Rows.JOBS.listen(worker, (number, job) -> {});
        worker.awaitJob(ordered.get(2), JobStatus.DONE);
        worker.awaitJob(app.jobs().findGroup(group).orElseThrow().followUpId().orElseThrow(), JobStatus.DONE);
        Database stores = new Stores(worker).database();
        stores.inEngineTransaction(tx -> new JobSearchRepository(tx)
                .byKey(JobFilter.all().withQueue("work").withStatus(JobStatus.DONE), "key", Long.MAX_VALUE, 10));
        stores.inEngineTransaction(
                tx -> new JobSearchRepository(tx).byKey(JobFilter.all(), "absent", Long.MAX_VALUE, 10));
        worker.close();

        assertThat(loggedStatements()).isEmpty();
    }

    @Test
    void aPollOfAThousandQueuesIsOneStatementThatReadsNoBacklog() {
        App app = startWithBacklog();
        List<String> queues = Stream.concat(
                        Stream.of("work"), numbers(999).stream().map(number -> "idle-" + number))
                .toList();

        long read = rowsReadBy(
                app,
                tx -> assertThat(app.bean(Jobs.class).tables().of("work").poll(tx, queues))
                        .singleElement()
                        .matches(Hint::isDue));

        assertThat(read).isBetween(1L, 30L);
    }

    @Test
    void aPageOfJobsReadsNoBacklog() {
        App app = startWithBacklog();
        long urgent = app.jobs().enqueue("work", 1, JobOptions.defaults().withPriority(1));
        JobLine.Bookmark deep = new Stores(app)
                .database()
                .inEngineTransaction(tx -> new JobSearchRepository(tx).among(JobFilter.all(), List.of(15_000L)))
                .get(0)
                .place();

        long read = rowsReadBy(app, tx -> {
            assertThat(new JobSearchRepository(tx).ready(JobFilter.all(), "work", null, 3))
                    .map(JobLine::id)
                    .containsExactly(urgent, 1L, 2L);
            assertThat(new JobSearchRepository(tx).ready(JobFilter.all(), "work", deep, 1))
                    .map(JobLine::id)
                    .containsExactly(15_001L);
            assertThat(new JobSearchRepository(tx).latest(JobFilter.all(), JobStatus.READY, "work", deep, 1))
                    .map(JobLine::id)
                    .containsExactly(14_999L);
            assertThat(new PassedOverRepository(tx)
                            .dueFrom("work", Lane.of(0), new Position(deep.time(), deep.id()), 1))
                    .hasSize(1);
        });

        assertThat(read).isBetween(1L, 60L);
    }

    /** Once its log is switched on, it notes each statement that reads half the backlog. */
    private MySqlServer startLoggingServer() throws IOException {
        MySqlServer server = closing((MySqlServer) product.newServer(
                "--log-output=TABLE", "--long-query-time=0", "--min-examined-row-limit=" + BACKLOG / 2));
        database = server.newDatabase();
        return server;
    }

    private List<String> loggedStatements() {
        return database.texts("select distinct convert(sql_text using utf8mb4) from mysql.slow_log");
    }

    private App startWithBacklog() {
        App app = start(LeanApplication.class, "rowcall.worker.enabled=false");
        Rows.JOBS.insert(database, 0, BACKLOG);
        return app;
    }

    /** With the index entries that MariaDB reads and turns down. */
    private long rowsReadBy(App app, Consumer<Transaction> work) {
        database.jdbc().execute("analyze table rowcall_job");
        String reads = "show session status where variable_name regexp '^Handler_(read_(?!rnd)|icp_attempts)'";
        return new Stores(app).database().inEngineTransaction(tx -> {
            LongSupplier soFar = () -> tx.sql().query(reads, row -> row.number(2)).stream()
                    .mapToLong(Long::longValue)
                    .sum();
            long before = soFar.getAsLong();
            work.accept(tx);
            return soFar.getAsLong() - before;
        });
    }
}
