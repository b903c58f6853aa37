package dev.rowcall.store.mysql;

import static dev.rowcall.testsupport.Background.elsewhere;
import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.NonRetryableException;
import dev.rowcall.UniqueScope;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.harness.TcpProxy;
import dev.rowcall.job.store.TodoRepository;
import dev.rowcall.limits.store.GateRepository;
import dev.rowcall.store.Database;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.MySqlServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DataAccessException;

/** What only MySQL and MariaDB can get wrong. */
@Tag("slow")
@ParameterizedClass
@EnumSource(
        value = Product.class,
        names = {"MYSQL", "MARIADB"})
class MySqlTest extends DatabaseTest {

    private static final JobOptions PLAIN = JobOptions.defaults();
    private static final String[] QUICK = {"rowcall.poll-interval=100ms"};

    private final Product product;
    private final Queue<String> ran = new ConcurrentLinkedQueue<>();

    MySqlTest(Product product) {
        super(product);
        this.product = product;
    }

    @Test
    void noTransactionOfTheApplicationIsRolledBackBesideWorkingNodes() throws Exception {
        for (int node = 0; node < 3; node++) {
            start(LeanApplication.class, QUICK)
                    .listeners()
                    .register("work", String.class, (text, job) -> ran.add(text));
        }
        App app = start(
                LeanApplication.class, "rowcall.worker.enabled=false", "spring.datasource.hikari.maximum-pool-size=32");
        app.jdbc().execute("create table ledger (id bigint)");
        List<Callable<Object>> threads = numbers(32).stream()
                .<Callable<Object>>map(thread -> () -> {
                    Random random = new Random(thread);
                    for (int round = 0; round < 24; round++) {
                        String key = "key-" + random.nextInt(12);
                        JobOptions options = List.of(
                                        PLAIN,
                                        PLAIN.withUniqueKey(key),
                                        PLAIN.withUniqueKey("u" + key, UniqueScope.UNSTARTED),
                                        PLAIN.withOrderKey(key),
                                        PLAIN.withOrderKey(key).withUniqueKey("o" + key),
                                        PLAIN.withOrderKey(key).withDebounce(key, Duration.ofMillis(1)))
                                .get(round % 6);
                        app.transactions().executeWithoutResult(transaction -> {
                            // The snapshot is older than the enqueue.
                            app.jdbc().queryForList("select count(*) from ledger");
                            app.jdbc()
                                    .update(
                                            "insert into ledger values (?)",
                                            app.jobs().enqueue("work", key, options));
                            app.jobs().enqueue("work", key);
                        });
                    }
                    return thread;
                })
                .toList();

        ExecutorService executor = Executors.newFixedThreadPool(32);
        closing(executor::shutdown);
        for (Future<Object> thread : executor.invokeAll(threads)) {
            thread.get();
        }

        eventually(() -> assertThat(database.texts("select distinct status from rowcall_job"))
                .containsExactly("DONE"));
        assertThat(database.number("select count(*) from ledger join rowcall_job using (id)"))
                .isEqualTo(32 * 24);
        assertThat(ran).hasSize((int) jobsIn("DONE"));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 1_100})
    void aDeleteByIdsWaitsForNoOtherRow(int rows) throws SQLException {
        Database stores = new Stores(start(LeanApplication.class, "rowcall.worker.enabled=false")).database();
        database.jdbc()
                .update("insert into rowcall_todo (kind, subject, due_at) values "
                        + String.join(",", Collections.nCopies(rows, "('KIND', 'key', '2020-01-01')")));

        database.jdbc().execute("analyze table rowcall_todo");

        try (Connection enqueue = database.begin()) {
            enqueue.createStatement()
                    .execute("insert into rowcall_todo (kind, subject, due_at) values ('KIND', 'key', '2020-01-01')");

            assertThat(stores.unlessLocked(
                            tx -> new TodoRepository(tx, "KIND").takeDue(2_000).size()))
                    .contains(rows);
        }
    }

    @Test
    void anOpenTransactionHoldsUpNoClaimAndItsOldSnapshotLosesNoJob() {
        App app = start(LeanApplication.class, QUICK);
        JobOptions unique = PLAIN.withUniqueKey("key");
        long holder = app.jobs().enqueue("work", "first", unique);

        long second = app.transactions().execute(transaction -> {
            assertThat(app.jobs().enqueue("work", "duplicate", unique)).isEqualTo(holder);
            app.jobs().enqueue("work", "ordered", PLAIN.withOrderKey("key").withUniqueKey("a"));
            assertThat(app.jobs().cancel(1_000_000)).isFalse();
            CompletableFuture.runAsync(() -> {
                        app.jobs()
                                .enqueue(
                                        "work",
                                        "beside",
                                        PLAIN.withUniqueKey("b").withOrderKey("b"));
                        app.listeners().register("work", String.class, (text, job) -> ran.add(text));
                        eventually(() -> assertThat(jobsIn("DONE")).isEqualTo(2));
                    })
                    .join();
            return app.jobs().enqueue("work", "second", unique);
        });

        assertThat(second).isNotEqualTo(holder);
        eventually(() -> assertThat(ran).containsExactlyInAnyOrder("first", "beside", "ordered", "second"));
    }

    @Test
    void theClaimSkipsLockedRowsOnItsIndex() {
        TcpProxy proxy = closing(new TcpProxy(database.address()));
        App app = start(LeanApplication.class, "spring.datasource.url=" + proxy.url(database));
        Rows.JOBS.listen(app, (number, job) -> {});

        List<String> sent = proxy.requestsOf(() -> app.awaitJob(app.jobs().enqueue("work", 1), JobStatus.DONE));

        assertThat(sent)
                .filteredOn(statement -> statement.contains("octet_length(rj"))
                .isNotEmpty()
                .allMatch(claim -> claim.matches("(?s).* force index \\(ready\\) where .* for update.* skip locked"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mysql", "mariadb"})
    void nothingIsChangedOnTheWayInALatinDatabaseWithALaxMode(String driver) {
        database = closing(product.sharedServer().newDatabase("character set latin1"));
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        closing(() -> TimeZone.setDefault(zone));
        App app = start(
                LeanApplication.class,
                QUICK,
                "spring.datasource.url=" + database.url().replaceFirst(":\\w+:", ":" + driver + ":"),
                "spring.datasource.hikari.connection-init-sql=set sql_mode = '', time_zone = '-09:30'");
        // On the clocks of that zone, this time of day was skipped.
        Instant skipped = Instant.parse("2024-03-10T02:30:00.123456Z");
        String large = "\uD83D\uDE00\\'".repeat(60_000);
        List<String> keys = List.of("e", "E", "é", "e ", "\uD83D\uDE00", "\uD83D\uDE01");

        List<Long> ids = app.jobs()
                .enqueueEach(
                        "work",
                        keys,
                        key -> PLAIN.withUniqueKey(key).withOrderKey(key).withRunAt(skipped));
        long failing = app.jobs().enqueue("work", large);
        app.listeners().register("work", String.class, (text, job) -> {
            ran.add(text);
            if (text.equals(large)) {
                throw new NonRetryableException(large);
            }
        });

        assertThat(app.awaitJob(failing, JobStatus.FAILED).lastError().orElseThrow())
                .contains(large.substring(0, 1_000));
        assertThat(ids)
                .doesNotHaveDuplicates()
                .allSatisfy(id ->
                        assertThat(app.awaitJob(id, JobStatus.DONE).runAt()).isEqualTo(skipped));
        assertThat(ids).map(id -> app.job(id).uniqueKey().orElseThrow()).isEqualTo(keys);
        assertThat(ran).containsAll(keys).contains(large);
        assertThat(app.job(failing).enqueuedAt()).isBetween(Instant.now().minusSeconds(120), Instant.now());
    }

    @Test
    void nodesThatStartTogetherFinishAScriptThatWasCutShort() {
        String schema = "rowcall.schema=Our " + UUID.randomUUID();
        App first = start(LeanApplication.class, schema, "rowcall.worker.enabled=false");
        String ours = "`" + schema.substring(schema.indexOf('=') + 1) + "`";
        closing(() -> product.sharedServer().administer("drop database " + ours));
        first.close();
        database.jdbc().execute("drop table " + ours + ".rowcall_subscription");
        database.jdbc()
                .update("delete from " + ours + ".rowcall_schema_version where component = 'jobs' and version > 0");

        List<App> nodes =
                numbers(3).stream()
                        .map(node -> elsewhere(() -> start(LeanApplication.class, schema, QUICK)))
                        .toList()
                        .stream()
                        .map(CompletableFuture::join)
                        .toList();

        assertThat(nodes.get(0).jobs().publish("nothing", 1)).isEmpty();
        Rows.JOBS.listen(nodes.get(1), (number, job) -> {});
        database.jdbc().update("insert into " + ours + ".rowcall_job (queue, payload) values ('work', '7')");
        nodes.get(2).awaitJob(1, JobStatus.DONE);
        assertThat(database.texts("show tables")).isEmpty();
    }

    @Test
    void thePurgeForgetsKeysThatNoJobHolds() {
        App app = start(LeanApplication.class, "rowcall.retention=1s");
        app.jobs().enqueueEach("work", numbers(2_500), number -> PLAIN.withUniqueKey("held-" + number));
        app.jobs().cancel(app.jobs().enqueue("work", 2, PLAIN.withUniqueKey("free")));

        eventually(() -> assertThat(database.texts("select unique_key from rowcall_unique_key"))
                .hasSize(2_500)
                .doesNotContain("free"));
    }

    @Test
    @Tag("long")
    void aServerThatTakesNoWritesCostsATransactionalJobNoAttempt() throws IOException {
        MySqlServer server = ownServer();
        App app = start(LeanApplication.class, QUICK, "spring.datasource.url=" + urlOfNewUser(server, ""));
        app.jdbc().execute("create table ledger (id bigint)");
        AtomicInteger runs = new AtomicInteger();
        app.listeners()
                .register(
                        "work",
                        Integer.class,
                        ListenerOptions.defaults().withTransactional(true).withMaxAttempts(1),
                        (number, job) -> {
                            if (runs.incrementAndGet() == 1) {
                                server.administer("set global read_only = on");
                            }
                            app.jdbc().update("insert into ledger values (?)", job.id());
                        });
        long id = app.jobs().enqueue("work", 1);
        eventually(() ->
                assertThat(app.health().getDetails().get("problems")).asString().contains("--read-only"));

        server.administer("set global read_only = off");

        assertThat(app.awaitJob(id, JobStatus.DONE).attempts()).isOne();
        assertThat(database.number("select count(*) from ledger")).isOne();
    }

    @Test
    void aServerWithNoConnectionLeftForTheLeasesDoesNotStopStartUp() {
        App app = start(
                LeanApplication.class,
                "spring.datasource.url=" + urlOfNewUser(product.sharedServer(), "with max_user_connections 1"),
                "spring.datasource.hikari.maximum-pool-size=1");
        Rows.JOBS.listen(app, (number, job) -> {});

        assertThat(app.awaitJob(app.jobs().enqueue("work", 1), JobStatus.DONE).attempts())
                .isOne();
    }

    @Test
    void theServerEndsAQueryOfTheEngineThatTakesTooLong() {
        App app = start(LeanApplication.class, "rowcall.statement-timeout=1s", "rowcall.worker.enabled=false");
        String query = "select 1 from information_schema.engines where sleep(60) = 0";

        assertThatThrownBy(() -> new Stores(app)
                        .database()
                        .inEngineTransaction(tx -> tx.sql().exists(query)))
                .hasStackTraceContaining("Query execution was interrupted");
    }

    @Test
    void aLockedTableLeavesNoSessionOfTheEngineBehind() throws SQLException {
        Database stores = new Stores(
                        start(LeanApplication.class, "rowcall.statement-timeout=1s", "rowcall.worker.enabled=false"))
                .database();
        try (Connection dump = database.begin()) {
            dump.createStatement().execute("lock tables rowcall_gate read");

            assertThatThrownBy(() ->
                            stores.inEngineTransaction(tx -> new GateRepository(tx).setPaused("work", null, true)))
                    .isInstanceOf(DataAccessException.class);

            assertThat(
                            database.texts(
                                    "select info from information_schema.processlist where db = database() and state like 'Waiting for table%'"))
                    .isEmpty();
        }
    }

    @Test
    @Tag("long")
    void aNodeFindsTheHolderOfAKeyAfterAFailover() throws IOException {
        MySqlServer server = ownServer();
        TcpProxy proxy = closing(new TcpProxy(database.address()));
        App app = start(
                LeanApplication.class, "rowcall.worker.enabled=false", "spring.datasource.url=" + proxy.url(database));
        JobOptions unique = PLAIN.withUniqueKey("key");
        long holder = app.jobs().enqueue("work", 1, unique);

        server.kill();
        proxy.leadTo(server.restartOnAnotherPort());

        Eventually.upTo(Eventually.PATIENCE)
                .ignoreExceptions()
                .until(() -> app.jobs().find(holder).isPresent());
        assertThat(app.transactions().<Long>execute(transaction -> app.jobs().enqueue("work", 2, unique)))
                .isEqualTo(holder);
    }

    private MySqlServer ownServer() throws IOException {
        MySqlServer server = closing((MySqlServer) product.newServer());
        database = server.newDatabase();
        return server;
    }

    /** A user with all rights on the test's database, and none on the server. */
    private String urlOfNewUser(MySqlServer server, String limits) {
        String name = "user" + UUID.randomUUID().toString().substring(0, 8);
        server.administer("create user %s@localhost %s".formatted(name, limits));
        server.administer("grant all on %s.* to %s@localhost"
                .formatted(database.texts("select database()").get(0), name));
        return database.url().replace("user=root", "user=" + name);
    }
}
