package dev.rowcall.benchmarks;

import dev.rowcall.benchmarks.node.BareJdbcNode;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.springframework.util.Assert;

/** Queues whose jobs have partitions. */
final class Partitions {

    static final List<Integer> COUNTS = List.of(10, 1_000, 100_000);

    private static final int JOBS = Entrant.ROWCALL.jobs;
    private static final int BACKLOG = 1_000_000;
    private static final int SAMPLES = 400;
    private static final int HANDLER_MILLIS = 20;
    private static final int LIMITED = 5;
    private static final int CONCURRENCY = 2;
    private static final int RATE = 100;

    /** The rates that the limits allow, in jobs a second. */
    static final int BY_CONCURRENCY = LIMITED * CONCURRENCY * 1_000 / HANDLER_MILLIS;

    static final int BY_RATE = LIMITED * RATE;

    private static final String MOST_CLAIMED = """
            select max(claimed) from (
                select sum(change) over (partition by partition_key order by time, change) as claimed
                from rowcall_job, lateral (values (claimed_at, 1), (status_date, -1)) as events (time, change)) counts
            """;

    private static final String MOST_IN_A_SECOND = """
            select max(claimed) from (
                select count(*) over (partition by partition_key order by claimed_at range '1 second' preceding) as claimed
                from rowcall_job) counts
            """;

    private Partitions() {}

    static void drains(Bench bench) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess node = trial.addWorkers(1, Trial.THREADS);
            for (int warmUp = 0; warmUp < 3; warmUp++) {
                FlowControl.spread(trial, node, "partitioned", bench.jobs(JOBS), 1_000);
            }
            for (int count : COUNTS) {
                double rate = FlowControl.spread(trial, node, "partitioned", bench.jobs(JOBS), count);
                bench.results().add("partitions-" + count, Entrant.ROWCALL.title, rate);
            }
            trial.empty();
            node.ask("paused", FlowControl.FIRST_BLOCKED, 10_000, 0);
            bench.results().add("beside-paused", Entrant.ROWCALL.title, drain(trial, node, bench.jobs(JOBS), 1_000));
            trial.checkEachJobRanOnce();
        });
        bench.trial(Entrant.LIMIT, trial -> {
            NodeProcess node = trial.addWorkers(1, Trial.THREADS, BareJdbcNode.Work.PARTITIONED.name());
            FlowControl.spread(trial, node, "partitioned", bench.jobs(JOBS), 1_000);
            bench.results()
                    .add(
                            "partitions-1000",
                            Entrant.LIMIT.title,
                            FlowControl.spread(trial, node, "partitioned", bench.jobs(JOBS), 1_000));
            trial.checkEachJobRanOnce();
        });
    }

    static void limits(Bench bench) throws Exception {
        limited(bench, "concurrency", CONCURRENCY, MOST_CLAIMED, CONCURRENCY);
        // The burst is a tenth of a second's worth plus one, and a claim's time is taken a moment after its check.
        limited(bench, "rate-limit", RATE + "/s", MOST_IN_A_SECOND, RATE + RATE / 10 + 2);
    }

    /** The time from an enqueue on another node to the start, for a partition that has only that job. */
    static void besideABacklog(Bench bench) throws Exception {
        for (int partitions : List.of(1, 0)) {
            bench.trial(Entrant.ROWCALL, trial -> {
                NodeProcess worker = trial.addWorkers(1, Trial.THREADS);
                NodeProcess producer = trial.addProducer();
                worker.ask("millis", HANDLER_MILLIS);
                producer.ask("millis", HANDLER_MILLIS);
                for (int waiting = 0; waiting < BACKLOG; waiting += JOBS) {
                    worker.ask("partitioned", trial.number(JOBS), JOBS, partitions);
                }
                trial.settleDatabase();
                trial.start();
                producer.ask("newcomers", trial.number(SAMPLES), SAMPLES, 10);
                producer.ask("record");
                worker.ask("record");
                int first = trial.number(SAMPLES);
                producer.ask("newcomers", first, SAMPLES, 37);
                Trial.await(
                        () -> worker.times()
                                .keySet()
                                .containsAll(producer.times().keySet()),
                        500);
                Latency.report(
                        bench.results(), "newcomer-" + partitions, Entrant.ROWCALL.title, producer, worker, first);
            });
        }
    }

    /** One partition at a concurrency of 4, alone and then beside others that may not run. */
    static void besideIdleOnes(Bench bench) throws Exception {
        int jobs = bench.jobs(6_000);
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess node = trial.addWorkers(1, Trial.THREADS, "rowcall.queues.work.partition-concurrency=4");
            drain(trial, node, 3 * jobs, 1);
            bench.results().add("idle", "Alone", drain(trial, node, jobs, 1));
            node.ask("paused", FlowControl.FIRST_BLOCKED, 5_000, 0);
            bench.results().add("idle", "Paused", drain(trial, node, jobs, 1));
            trial.empty();
            IntStream.range(0, 5).forEach(part -> node.ask("delayed", FlowControl.FIRST_BLOCKED, 100_000, 5_000));
            bench.results().add("idle", "Delayed", drain(trial, node, jobs, 1));
            trial.checkEachJobRanOnce();
        });
    }

    private static double drain(Trial trial, NodeProcess node, int jobs, int partitions) {
        node.ask("partitioned", trial.number(jobs), jobs, partitions);
        trial.settleDatabase();
        return trial.timedDrain(1);
    }

    private static void limited(Bench bench, String limit, Object value, String mostFound, int mostAllowed)
            throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess node =
                    trial.addWorkers(1, Trial.THREADS, "rowcall.queues.work.partition-" + limit + "=" + value);
            node.ask("millis", HANDLER_MILLIS);
            FlowControl.spread(trial, node, "partitioned", 15_000, LIMITED);
            double rate = FlowControl.spread(trial, node, "partitioned", 5_000, LIMITED);
            int most = Objects.requireNonNull(trial.jdbc().queryForObject(mostFound, Integer.class));
            Assert.state(most <= mostAllowed, () -> "The partition-%s was exceeded: %d".formatted(limit, most));
            bench.results().add("partition-" + limit, Entrant.ROWCALL.title, rate);
            trial.checkEachJobRanOnce();
        });
    }
}
