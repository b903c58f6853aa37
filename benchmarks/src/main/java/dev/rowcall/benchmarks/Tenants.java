package dev.rowcall.benchmarks;

import dev.rowcall.benchmarks.node.TenantNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Many databases on one pool of workers. */
final class Tenants {

    static final int IDLE_SCHEMAS = 1_000;

    private static final int JOBS = Entrant.ROWCALL.jobs;
    private static final int BACKLOG = 1_000_000;
    private static final int IDLE_SECONDS = 60;
    static final String ONE_SCHEMA = "With one";

    private Tenants() {}

    static void drains(Bench bench) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            trial.addWorkers(1, Trial.THREADS);
            Drains.warmUp(trial, Entrant.ROWCALL, 2 * JOBS);
            bench.results().add("one-database", Entrant.ROWCALL.title, trial.drain(JOBS, 0));
            trial.checkEachJobRanOnce();
        });
        bench.trial(Entrant.ROWCALL, trial -> drain(bench, trial, "schemas", List.of(), TenantNode.SCHEMAS + 100));
        try (Server second = new Server(null);
                Server third = new Server(null);
                Server fourth = new Server(null)) {
            List<String> urls = List.of(second.newDatabase(), third.newDatabase(), fourth.newDatabase());
            bench.trial(Entrant.ROWCALL, trial -> drain(bench, trial, "servers", urls, TenantNode.SCHEMAS + 1));
        }
    }

    /** The newcomers are enqueued on another node, each in a schema that has had no job. */
    static void besideABacklog(Bench bench) throws Exception {
        String schemas = TenantNode.SCHEMAS + 101;
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess worker = trial.addWorkers(1, Trial.THREADS, schemas);
            NodeProcess producer = trial.addProducer(schemas);
            producer.ask("ping-others", trial.number(500), 500, 0);
            worker.ask("stop");
            worker.ask("millis", 1);
            for (int stored = 0; stored < BACKLOG; stored += JOBS) {
                worker.ask("enqueue-in", trial.number(JOBS), JOBS, 0);
            }
            trial.settleDatabase();
            worker.ask("start");
            Trial.await(() -> trial.handled() > JOBS / 4, 10);
            ping(bench, trial, "tenant-newcomer", producer, worker, 300);
        });
    }

    /** On a server of its own, which counts statements. */
    static void idle(Bench bench) throws Exception {
        try (Server counting = new Server(
                null, Map.of("shared_preload_libraries", "pg_stat_statements", "pg_stat_statements.max", "100000"))) {
            Bench there = new Bench(counting, bench.launcher(), bench.results(), bench.entrants(), bench.quick());
            there.trial(Entrant.ROWCALL, trial -> idle(bench, trial, 1, ONE_SCHEMA));
            there.trial(Entrant.ROWCALL, trial -> {
                NodeProcess worker = idle(bench, trial, IDLE_SCHEMAS, Entrant.ROWCALL.title);
                NodeProcess producer = trial.addProducer(TenantNode.SCHEMAS + IDLE_SCHEMAS);
                producer.ask("ping-others", trial.number(300), 300, 30);
                ping(bench, trial, "tenant-ping", producer, worker, 600);
                trial.checkEachJobRanOnce();
            });
        }
    }

    private static NodeProcess idle(Bench bench, Trial trial, int schemas, String title) throws Exception {
        trial.jdbc().execute("create extension pg_stat_statements");
        trial.addProducer(TenantNode.SCHEMAS + schemas).close();
        trial.settleDatabase();
        long start = System.nanoTime();
        NodeProcess worker = trial.addWorkers(1, Trial.THREADS, "-Xms256m", "-Xmx256m", TenantNode.SCHEMAS + schemas);
        bench.results().add("tenant-restart", title, (double) (System.nanoTime() - start) / 1e9);
        // Until the threads of start-up have ended, and the schemas take their turns at the upkeep.
        Thread.sleep(35_000);
        trial.jdbc().execute("select pg_stat_statements_reset()");
        Thread.sleep(IDLE_SECONDS * 1_000L);
        bench.results()
                .add(
                        "tenant-statements",
                        title,
                        number(trial, "select sum(calls) from pg_stat_statements(false)") / IDLE_SECONDS);
        bench.results().add("tenant-threads", title, Integer.parseInt(worker.ask("threads")));
        bench.results()
                .add(
                        "tenant-connections",
                        title,
                        number(trial, "select count(*) from pg_stat_activity where application_name = 'Rowcall'"));
        bench.results().add("tenant-heap", title, Integer.parseInt(worker.ask("heap")));
        return worker;
    }

    private static void ping(
            Bench bench, Trial trial, String measure, NodeProcess producer, NodeProcess worker, int count) {
        producer.ask("record");
        worker.ask("record");
        int first = trial.number(count);
        producer.ask("ping-others", first, count, 30);
        Trial.await(() -> worker.times().keySet().containsAll(producer.times().keySet()), 500);
        Latency.report(bench.results(), measure, Entrant.ROWCALL.title, producer, worker, first);
    }

    private static void drain(Bench bench, Trial trial, String measure, List<String> servers, String schemas)
            throws IOException {
        String[] settings = Stream.concat(servers.stream().map(TenantNode.SERVER::concat), Stream.of(schemas))
                .toArray(String[]::new);
        NodeProcess worker = trial.addWorkers(1, Trial.THREADS, settings);
        double rate = 0;
        // All but the last are the warm-up.
        for (int drain = 0; drain < 3; drain++) {
            trial.stop();
            trial.enqueue(JOBS, 0);
            trial.settleDatabase();
            servers.forEach(url -> Product.POSTGRESQL.settle(new JdbcTemplate(new DriverManagerDataSource(url))));
            long before = trial.handled();
            trial.start();
            Trial.await(() -> trial.handled() > before, 1);
            long begun = System.nanoTime();
            long left = trial.backlog();
            Trial.await(() -> trial.backlog() <= 0, 10);
            worker.ask("await-commits", 0, 0, 0);
            rate = Trial.perSecond(left, System.nanoTime() - begun);
        }
        bench.results().add(measure, Entrant.ROWCALL.title, rate);
        trial.checkEachJobRanOnce();
    }

    private static double number(Trial trial, String query) {
        return Objects.requireNonNull(trial.jdbc().queryForObject(query, Double.class));
    }
}
