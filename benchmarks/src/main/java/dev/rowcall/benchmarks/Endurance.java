package dev.rowcall.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Workloads that enqueue as fast as the queue drains. */
final class Endurance {

    static final int STEP_SECONDS = 10;
    static final int FREE_STEPS = 3;

    /** Enough waiting that no worker runs dry, also one that finds new jobs only by polling. */
    private static final int BACKLOG = 20_000;

    private static final int HELD_STEPS = 18;
    private static final int STEPS_PER_MINUTE = 60 / STEP_SECONDS;

    private Endurance() {}

    /** Ten minutes, in which the purge and vacuum must keep up. */
    static void withPurge(Bench bench) throws Exception {
        for (Entrant entrant : List.of(Entrant.ROWCALL, Entrant.DB_SCHEDULER)) {
            bench.trial(entrant, trial -> {
                trial.addWorkers(1, Trial.THREADS, "rowcall.retention=30s");
                trial.start();
                List<Double> minutes = new ArrayList<>();
                for (int minute = 1; minute <= 10; minute++) {
                    List<Double> curve = new ArrayList<>();
                    steps(trial, entrant, STEPS_PER_MINUTE, curve);
                    minutes.add(mean(curve));
                    Long bytes = trial.jdbc().queryForObject("select pg_database_size(current_database())", Long.class);
                    bench.results().add("size-" + minute, entrant.title, (double) Objects.requireNonNull(bytes) / 1e6);
                }
                trial.awaitFinished();
                trial.checkEachJobRanOnce();
                bench.results().add("steady", entrant.title, mean(minutes));
                bench.results().add("minute-2", entrant.title, minutes.get(1));
                bench.results().add("minute-10", entrant.title, minutes.get(9));
            });
        }
    }

    /** First freely, and then while another connection holds a snapshot, which keeps PostgreSQL from removing dead rows. */
    static void underAnOldSnapshot(Bench bench, List<Entrant> entrants) throws Exception {
        for (Entrant entrant : entrants) {
            bench.trial(entrant, trial -> {
                trial.addWorkers(1, Trial.THREADS);
                Drains.warmUp(trial, entrant, entrant.warmUp);
                trial.start();
                List<Double> curve = new ArrayList<>();
                steps(trial, entrant, FREE_STEPS, curve);
                try (Connection holder = DriverManager.getConnection(trial.url());
                        Statement statement = holder.createStatement()) {
                    statement.execute("begin isolation level repeatable read; select 1");
                    steps(trial, entrant, HELD_STEPS, curve);
                }
                trial.awaitFinished();
                trial.checkEachJobRanOnce();

                bench.results().add("free", entrant.title, mean(curve.subList(0, FREE_STEPS)));
                bench.results()
                        .add("held", entrant.title, mean(curve.subList(curve.size() - STEPS_PER_MINUTE, curve.size())));
                bench.results().addCurve(entrant.title, curve);
            });
        }
    }

    private static void steps(Trial trial, Entrant entrant, int count, List<Double> curve) {
        for (int step = 0; step < count; step++) {
            long start = System.nanoTime();
            long before = trial.handled();
            while (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(STEP_SECONDS)) {
                if (trial.backlog() < BACKLOG) {
                    trial.enqueue(1_000, 0);
                } else {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
                }
            }
            curve.add(Trial.perSecond(trial.handled() - before, System.nanoTime() - start));
            System.out.printf(
                    Locale.ROOT,
                    "    %s at %d s: %,.0f%n",
                    entrant.title,
                    curve.size() * STEP_SECONDS,
                    curve.get(curve.size() - 1));
        }
    }

    private static double mean(List<Double> rates) {
        return rates.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }
}
