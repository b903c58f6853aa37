package dev.rowcall.benchmarks;

import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.springframework.util.Assert;

/** The time from the call that commits a job on one node to its handler's start on another, on an idle queue. */
final class Latency {

    static final int SCHEDULES = 100_000;

    private static final int WARM_UP = 1_000;
    private static final int PAUSE_MILLIS = 10;

    private static final String ADD_SCHEDULES = """
            insert into rowcall_schedule (name, queue, recurrence, time_zone, next_run_at, annotated, priority, payload)
            select 'report-' || n, 'reports', '0 0 0 1 1 *', 'UTC', ?::timestamptz, false, 0, n::text from generate_series(1, ?) n
            """;

    private record Pair(Trial trial, NodeProcess worker, NodeProcess producer) {

        /** Sends enough single jobs for a JIT compiler to finish with each side's path. */
        static Pair warm(Trial trial) throws IOException {
            NodeProcess worker = trial.addWorkers(1, Trial.THREADS);
            NodeProcess producer = trial.addProducer();
            trial.start();
            worker.ask("ping", trial.number(6 * WARM_UP), 6 * WARM_UP, 0);
            producer.ask("ping", trial.number(2 * WARM_UP), 2 * WARM_UP, 0);
            producer.ask("late", trial.number(5 * WARM_UP), 5 * WARM_UP, 2);
            trial.awaitFinished();
            trial.settleDatabase();
            producer.ask("record");
            worker.ask("record");
            return new Pair(trial, worker, producer);
        }

        /** Sends so many jobs, and returns the number of the first. */
        int send(String command, int count) {
            int first = trial.number(count);
            producer.ask(command, first, count, PAUSE_MILLIS);
            return first;
        }

        void report(Results results, String measure, String contender, int first) {
            Trial.await(() -> trial.backlog() <= 0, 10);
            Latency.report(results, measure, contender, producer, worker, first);
        }
    }

    private Latency() {}

    /** For the jobs from this number on, which must all have started. */
    static void report(
            Results results, String measure, String contender, NodeProcess producer, NodeProcess worker, int first) {
        Map<Integer, Long> started = worker.times();
        double[] millis = producer.times().entrySet().stream()
                .filter(job -> job.getKey() >= first)
                .mapToDouble(job -> (double) (Objects.requireNonNull(started.get(job.getKey())) - job.getValue()) / 1e6)
                .sorted()
                .toArray();
        results.add(measure + "-p50", contender, millis[millis.length / 2]);
        results.add(measure + "-p99", contender, millis[millis.length * 99 / 100 - 1]);
    }

    static void onLoopback(Bench bench, int samples) throws Exception {
        for (Entrant entrant : Entrant.rowcallAnd(Entrant.GRAPHILE)) {
            bench.trial(entrant, trial -> {
                Pair pair = Pair.warm(trial);
                pair.report(bench.results(), "ping", entrant.title, pair.send("ping", samples));
                pair.report(bench.results(), "late", entrant.title, pair.send("late", 2 * samples));
                trial.checkEachJobRanOnce();
            });
        }
    }

    static void overANetwork(Bench bench) throws Exception {
        for (Entrant entrant : Entrant.rowcallAnd(Entrant.GRAPHILE)) {
            bench.trial(entrant, trial -> {
                trial.delayNetwork();
                Pair pair = Pair.warm(trial);
                pair.report(bench.results(), "far", entrant.title, pair.send("ping", 1_000));
                trial.checkEachJobRanOnce();
            });
        }
    }

    /** Times stored schedules that fall due together, and another queue's latency before and during that. */
    static void besideSchedules(Bench bench) throws Exception {
        for (Entrant entrant : Entrant.rowcallAnd()) {
            bench.trial(entrant, trial -> {
                Pair pair = Pair.warm(trial);
                pair.report(bench.results(), "before", entrant.title, pair.send("ping", 500));
                // Far enough ahead for the worker to learn of them first.
                Instant due = Instant.now().plusSeconds(12);
                trial.jdbc().update(ADD_SCHEDULES, due.toString(), SCHEDULES);
                trial.settleDatabase();
                Trial.await(() -> Instant.now().isAfter(due), 1);
                int first = trial.number(0);
                do {
                    pair.send("ping", 20);
                } while (!trial.jdbc()
                        .queryForList(
                                "select 1 from rowcall_schedule where next_run_at <= now() order by next_run_at limit 1")
                        .isEmpty());
                Map<String, Object> fired = trial.jdbc()
                        .queryForMap(
                                "select count(*)::int as jobs, extract(epoch from max(enqueued_at) - min(run_at))::float8 as seconds from rowcall_job where queue = 'reports'");
                Assert.state(
                        Objects.equals(fired.get("jobs"), SCHEDULES),
                        "The schedules gave " + fired.get("jobs") + " jobs");
                bench.results().add("schedules", entrant.title, (Double) Objects.requireNonNull(fired.get("seconds")));
                pair.report(bench.results(), "during", entrant.title, first);
                trial.checkEachJobRanOnce();
            });
        }
    }
}
