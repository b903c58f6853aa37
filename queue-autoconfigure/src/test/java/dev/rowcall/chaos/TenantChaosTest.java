package dev.rowcall.chaos;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.databases.Tenancy;
import dev.rowcall.harness.App;
import dev.rowcall.harness.CrashablePostgres;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three nodes work on thirty schemas of three servers, which crash in turn. A node's broken network is that to the main database. */
@Timeout(value = 2, unit = TimeUnit.HOURS)
@Tag("long")
class TenantChaosTest {

    private static final int SERVERS = 3;
    private static final int FAULTS = Integer.getInteger("chaos.faults", Fault.Kind.values().length);
    private static final int PER_TRANSACTION = 10;
    private static final String TABLES = """
            create schema %1$s;
            create table %1$s.produced (queue text, number bigint);
            create table %1$s.ledger (place bigserial, queue text, tenant text, number bigint)""";

    /** Each query finds the rows that break a rule. */
    private static final Map<String, String> RULES = Map.of(
            "not DONE", "select id from %1$s.rowcall_job where status <> 'DONE'",
            "another tenant's job", "select id from %1$s.rowcall_job where payload::json ->> 'tenant' <> '%1$s'",
            "another tenant's write", "select number from %1$s.ledger where tenant <> '%1$s'",
            "lost",
                    "select number from (select queue, number from %1$s.produced except all select queue, number from %1$s.ledger) lost",
            "repeated or rolled back",
                    "select number from (select queue, number from %1$s.ledger except all select queue, number from %1$s.produced) extra",
            "not one follow-up",
                    "select number from (select number from %1$s.ledger where queue = 'ledger' union all select (payload::json ->> 'number')::bigint"
                            + " from %1$s.rowcall_job where queue = 'plain') both_ group by number having count(*) <> 2",
            "out of order",
                    "select number from (select number, lag(number) over (order by place) before from %1$s.ledger where queue = 'ordered') pairs where before >= number");

    private final List<CrashablePostgres> servers = new ArrayList<>();
    private final List<TestDatabase> databases = new ArrayList<>();
    private final AtomicLong numbers = new AtomicLong();
    private volatile boolean producing = true;

    @Test
    void nothingIsLostOrLandsWithAnotherTenantAndTheOthersGoOn(@TempDir Path journals) throws Exception {
        for (int server = 0; server < SERVERS; server++) {
            servers.add(new CrashablePostgres());
            databases.add(servers.get(server).newDatabase());
        }
        inEachSchema(TABLES, (database, statements) -> database.jdbc().execute(statements));
        String[] settings = {
            "rowcall.datasource.bean=main",
            "chaos.servers=" + databases.stream().map(TestDatabase::url).collect(Collectors.joining(","))
        };
        List<Fault> faults;
        try (TestDatabase main = new TestDatabase();
                App app = new App(
                        main.url(),
                        LeanApplication.class,
                        TenantNode.Wiring.class,
                        settings,
                        "rowcall.worker.enabled=false");
                Cluster cluster = new Cluster(new OneAtATime(), main, journals, TenantNode.class, settings)) {
            ExecutorService threads = Executors.newCachedThreadPool();
            List<CompletableFuture<Void>> producers = IntStream.range(0, SERVERS)
                    .mapToObj(server -> CompletableFuture.runAsync(() -> produce(app, server), threads))
                    .toList();
            Runnable stillProducing = () -> producers.forEach(producer -> producer.getNow(null));
            faults = cluster.strikeWhile(stillProducing, FAULTS, new Random(Long.getLong("chaos.seed", 1)));
            producing = false;
            producers.forEach(CompletableFuture::join);
            threads.shutdown();
            Eventually.upTo(Duration.ofMinutes(5))
                    .until(() -> sum(
                                    "select count(*) from %s.rowcall_job where status in ('WAITING', 'READY', 'PROCESSING')")
                            == 0);
            assertThat(main.number("select count(*) from rowcall_job")).isZero();
        }

        System.out.printf(
                "Chaos over tenants: %d jobs, %d recoveries; faults %s; violations %s%n",
                sum("select count(*) from %s.rowcall_job"),
                sum("select coalesce(sum(recoveries), 0) from %s.rowcall_job"),
                faults.stream().collect(Collectors.groupingBy(Fault::kind, TreeMap::new, Collectors.counting())),
                violations());
        assertThat(violations()).isEmpty();
        databases
                .get(0)
                .jdbc()
                .update(
                        "update t00.ledger set tenant = 't01', number = -1 where place = (select min(place) from t00.ledger)");
        assertThat(violations()).as("the checker").containsKeys("lost", "another tenant's write");
    }

    @AfterEach
    void stopServers() throws IOException {
        producing = false;
        for (CrashablePostgres server : servers) {
            server.close();
        }
    }

    /** Some transactions are rolled back. The rows that each writes say what became of one whose commit was cut off. */
    private void produce(App app, int server) {
        for (int round = 0; producing; round++) {
            String tenant = TenantNode.tenantsOn(server).get(round % TenantNode.SCHEMAS_PER_SERVER);
            boolean undone = round % 11 == 10;
            app.bean(Tenancy.class).as(tenant, () -> {
                Cluster.untilCommitted(app, transaction -> {
                    app.jdbc().execute("set local search_path to " + tenant);
                    enqueue(app, tenant, "ledger", PER_TRANSACTION, JobOptions.defaults());
                    enqueue(app, tenant, "ordered", 2, JobOptions.defaults().withOrderKey("one"));
                    enqueue(app, tenant, "flow", 1, JobOptions.defaults());
                    if (undone) {
                        transaction.setRollbackOnly();
                    }
                });
                return true;
            });
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
    }

    private void enqueue(App app, String tenant, String queue, int count, JobOptions options) {
        long first = numbers.getAndAdd(count);
        app.jdbc().update("insert into produced select ?, generate_series(?, ?)", queue, first, first + count - 1);
        app.jobs()
                .enqueueAll(
                        queue,
                        LongStream.range(first, first + count)
                                .mapToObj(number -> new TenantNode.Entry(tenant, number))
                                .toList(),
                        options);
    }

    private Map<String, Long> violations() {
        Map<String, Long> found = new TreeMap<>();
        RULES.forEach((rule, query) -> found.put(rule, sum("select count(*) from (" + query + ") broken")));
        found.values().removeIf(count -> count == 0);
        return found;
    }

    private long sum(String query) {
        AtomicLong sum = new AtomicLong();
        inEachSchema(query, (database, filled) -> sum.addAndGet(database.number(filled)));
        return sum.get();
    }

    private void inEachSchema(String statement, BiConsumer<TestDatabase, String> action) {
        IntStream.range(0, SERVERS)
                .forEach(server -> TenantNode.tenantsOn(server)
                        .forEach(tenant -> action.accept(databases.get(server), statement.formatted(tenant))));
    }

    /** A server comes back only once each of the others has finished work that was enqueued after its crash. */
    private final class OneAtATime implements DatabaseServer {

        private int down = -1;
        private long firstAfterTheCrash;

        @Override
        public TestDatabase newDatabase() {
            return servers.get(0).newDatabase();
        }

        @Override
        public void kill() throws IOException {
            down = (down + 1) % SERVERS;
            servers.get(down).kill();
            firstAfterTheCrash = numbers.get();
        }

        @Override
        public void restart() throws IOException {
            IntStream.range(0, SERVERS)
                    .filter(server -> server != down)
                    .forEach(server -> eventually(() -> assertThat(databases
                                    .get(server)
                                    .number(
                                            "select count(*) from t%d0.ledger where number >= ?".formatted(server),
                                            firstAfterTheCrash))
                            .isPositive()));
            servers.get(down).restart();
        }

        @Override
        public void close() {}
    }
}
