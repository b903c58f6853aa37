package dev.rowcall.benchmarks;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The time from the call that commits a job on one node to its handler's start on another, on an idle queue. */
final class Latency {

    private static final int WARM_UP = 1_000;
    private static final int SAMPLES = 400;
    private static final int PAUSE_MILLIS = 10;

    private Latency() {}

    static void run(Bench bench) throws Exception {
        for (Entrant entrant : List.of(Entrant.ROWCALL, Entrant.GRAPHILE)) {
            bench.trial(entrant, trial -> {
                NodeProcess worker = trial.addWorkers(1, Trial.THREADS);
                NodeProcess producer = trial.addProducer();
                trial.start();
                // Enough single jobs for a JIT compiler to finish with each side's path.
                worker.ask("ping", trial.number(6 * WARM_UP), 6 * WARM_UP, 0);
                producer.ask("ping", trial.number(2 * WARM_UP), 2 * WARM_UP, 0);
                producer.ask("late", trial.number(5 * WARM_UP), 5 * WARM_UP, 2);
                trial.awaitFinished();
                trial.settleDatabase();
                producer.ask("record");
                worker.ask("record");

                for (String command : List.of("ping", "late")) {
                    int count = command.equals("late") ? 2 * SAMPLES : SAMPLES;
                    int first = trial.number(count);
                    producer.ask(command, first, count, PAUSE_MILLIS);
                    trial.awaitFinished();
                    double[] millis = millis(producer.times(), worker.times(), first);
                    bench.results().add(command + "-p50", entrant.title, millis[millis.length / 2]);
                    bench.results().add(command + "-p99", entrant.title, millis[millis.length * 99 / 100 - 1]);
                }
                trial.checkEachJobRanOnce();
            });
        }
    }

    private static double[] millis(Map<Integer, Long> sent, Map<Integer, Long> started, int first) {
        return sent.entrySet().stream()
                .filter(job -> job.getKey() >= first)
                .mapToDouble(job -> (double) (Objects.requireNonNull(started.get(job.getKey())) - job.getValue()) / 1e6)
                .sorted()
                .toArray();
    }
}
