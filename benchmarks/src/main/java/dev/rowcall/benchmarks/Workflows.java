package dev.rowcall.benchmarks;

import dev.rowcall.benchmarks.node.RowcallNode;
import java.util.List;

/** Workloads whose jobs are workflows. */
final class Workflows {

    private static final int JOBS = Entrant.ROWCALL.jobs;
    private static final int WAITING = 1_000_000;
    private static final int SAMPLES = 2_000;
    private static final int PARKED_AT_ONCE = 50_000;

    private Workflows() {}

    static void threeSteps(Bench bench) throws Exception {
        for (Entrant entrant : List.of(Entrant.ROWCALL, Entrant.DBOS)) {
            bench.trial(entrant, trial -> {
                trial.addWorkers(1, Trial.THREADS, RowcallNode.WORKFLOWS);
                Drains.warmUp(trial, entrant, Entrant.DBOS.warmUp);
                bench.results().add("workflows", entrant.title, trial.drain(Entrant.DBOS.jobs, 0));
                trial.checkEachJobRanOnce();
            });
        }
    }

    /** From a signal on one node to the next step on another, beside a plain job's latency between the same two. */
    static void signals(Bench bench) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess worker = trial.addWorkers(1, Trial.THREADS, RowcallNode.WAITS);
            NodeProcess producer = trial.addProducer();
            trial.start();
            producer.ask("ping", trial.number(4 * SAMPLES), 4 * SAMPLES, 1);
            signal(trial, producer, 4 * SAMPLES, 2);
            producer.ask("record");
            worker.ask("record");
            int first = trial.number(SAMPLES);
            producer.ask("ping", first, SAMPLES, 10);
            trial.awaitFinished();
            Latency.report(bench.results(), "signal", "A plain job", producer, worker, first);
            Latency.report(
                    bench.results(),
                    "signal",
                    Entrant.ROWCALL.title,
                    producer,
                    worker,
                    signal(trial, producer, SAMPLES, 10));
            trial.checkEachJobRanOnce();
        });
    }

    /** A plain drain in a small heap, before and after the same node has parked very many workflows. */
    static void besideWaitingOnes(Bench bench) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess worker = trial.addWorkers(1, Trial.THREADS, RowcallNode.WAITS, "-Xms256m", "-Xmx256m");
            Drains.warmUp(trial, Entrant.ROWCALL, Entrant.ROWCALL.warmUp);
            drains(bench, trial, worker, "Without them");
            trial.start();
            for (int parked = 0; parked < WAITING; parked += PARKED_AT_ONCE) {
                // They never come to their step, and so need no numbers of their own.
                worker.ask("park", 0, PARKED_AT_ONCE, 0);
                trial.awaitFinished();
            }
            trial.stop();
            drains(bench, trial, worker, Entrant.ROWCALL.title);
            trial.checkEachJobRanOnce();
        });
    }

    private static void drains(Bench bench, Trial trial, NodeProcess worker, String title) {
        for (int run = 0; run < 3; run++) {
            bench.results().add("waiting", title, trial.drain(JOBS, 0));
        }
        bench.results().add("waiting-threads", title, Integer.parseInt(worker.ask("threads")));
    }

    /** Returns the number of the first. */
    private static int signal(Trial trial, NodeProcess producer, int count, int pauseMillis) {
        int first = trial.number(count);
        producer.ask("park", first, count, 0);
        Trial.await(
                () -> trial.jdbc()
                        .queryForList(Entrant.ROWCALL.unfinished + " limit 1")
                        .isEmpty(),
                20);
        trial.settleDatabase();
        producer.ask("signal", first, count, pauseMillis);
        trial.awaitFinished();
        return first;
    }
}
