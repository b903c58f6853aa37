package dev.rowcall.benchmarks;

import dev.rowcall.benchmarks.node.BareJdbcNode;
import dev.rowcall.benchmarks.node.RowcallNode;

/** Drains with flow control in use. */
final class FlowControl {
    static final int RATE = 500;

    private static final int JOBS = Entrant.ROWCALL.jobs;
    private static final int ORDERED = 100_000;
    private static final int KEYS = 1_000;
    private static final int BLOCKED = 100_000;

    /** No trial has so many jobs, so the check fails if a blocked one runs. */
    static final int FIRST_BLOCKED = 10_000_000;

    private FlowControl() {}

    static void run(Bench bench) throws Exception {
        drain(bench, "batch", RowcallNode.BATCHES);
        drain(
                bench,
                "limits",
                "rowcall.queues.work.rate-limit=100000000/s",
                "rowcall.queues.work.global-concurrency=1000000");
        bench.trial(Entrant.ROWCALL, trial -> {
            trial.addWorkers(3, Trial.THREADS, "rowcall.queues.work.rate-limit=" + RATE + "/s");
            trial.drain(2 * RATE, 0);
            bench.results().add("rate", Entrant.ROWCALL.title, trial.drain(6 * RATE, 0));
            trial.checkEachJobRanOnce();
        });
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess node = trial.addWorkers(1, Trial.THREADS);
            Drains.warmUp(trial, Entrant.ROWCALL, Entrant.ROWCALL.warmUp);
            bench.results().add("keys", "No keys", trial.drain(JOBS, 0));
            trial.jdbc().execute("truncate rowcall_job");
            node.ask("blocked", FIRST_BLOCKED, BLOCKED, 2);
            bench.results().add("keys", "Beside blocked jobs", trial.drain(JOBS, 0));
            trial.checkEachJobRanOnce();
        });
    }

    static void orderKeys(Bench bench) throws Exception {
        for (Entrant entrant : Entrant.rowcallAnd(Entrant.LIMIT)) {
            bench.trial(entrant, trial -> {
                NodeProcess node = trial.addWorkers(1, Trial.THREADS, BareJdbcNode.Work.ORDERED.name());
                int jobs = bench.jobs(ORDERED);
                Drains.warmUp(trial, entrant, bench.jobs(entrant.warmUp / 2));
                spread(trial, node, "ordered", jobs);
                bench.results().add("ordered", entrant.title, spread(trial, node, "ordered", jobs));
                trial.checkEachJobRanOnce();
            });
        }
    }

    static void oneOrderKey(Bench bench) throws Exception {
        int jobs = bench.jobs(5_000);
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess node = trial.addWorkers(1, Trial.THREADS);
            spread(trial, node, "ordered", 4 * jobs, 1);
            bench.results().add("one-key", Entrant.ROWCALL.title, spread(trial, node, "ordered", jobs, 1));
            trial.checkEachJobRanOnce();
        });
        bench.trial(Entrant.LIMIT, trial -> {
            trial.addWorkers(1, 1, BareJdbcNode.Work.ONE_AT_A_TIME.name());
            Drains.warmUp(trial, Entrant.LIMIT, 2 * jobs);
            bench.results().add("one-key", Entrant.LIMIT.title, trial.drain(jobs, 0));
            trial.checkEachJobRanOnce();
        });
    }

    static void priorities(Bench bench) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess node = trial.addWorkers(1, Trial.THREADS);
            Drains.warmUp(trial, Entrant.ROWCALL, 2 * JOBS);
            spread(trial, node, "ranked", JOBS);
            spread(trial, node, "ranked", JOBS);
            bench.results().add("priorities", Entrant.ROWCALL.title, spread(trial, node, "ranked", JOBS));
            trial.empty();
            bench.results().add("priorities", "One priority", trial.drain(JOBS, 0));
            trial.checkEachJobRanOnce();
        });
    }

    /** Drains jobs that take turns at so many keys or priorities. */
    private static double spread(Trial trial, NodeProcess node, String command, int jobs) {
        return spread(trial, node, command, jobs, KEYS);
    }

    static double spread(Trial trial, NodeProcess node, String command, int jobs, int over) {
        trial.empty();
        node.ask(command, trial.number(jobs), jobs, over);
        trial.settleDatabase();
        return trial.timedDrain(1);
    }

    private static void drain(Bench bench, String measure, String... settings) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            trial.addWorkers(1, Trial.THREADS, settings);
            Drains.warmUp(trial, Entrant.ROWCALL, Entrant.ROWCALL.warmUp);
            bench.results().add(measure, Entrant.ROWCALL.title, trial.drain(JOBS, 0));
            trial.checkEachJobRanOnce();
        });
    }
}
