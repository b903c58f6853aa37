package dev.rowcall.benchmarks;

import dev.rowcall.benchmarks.claimers.Arena;
import dev.rowcall.benchmarks.claimers.Way;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to claim, side by side: their speed as more compete, and what each leaves behind after a fault. */
final class Claimers {
    private static final List<Integer> COMPETING = List.of(1, 4, 16);
    private static final int BACKLOG = 150_000;
    private static final Duration RUN_UP = Duration.ofMillis(500);
    private static final Duration TIMED = Duration.ofSeconds(2);
    private static final Duration SHORT_LEASE = Duration.ofSeconds(1);
    private static final String WAITING =
            "select count(*) from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()";

    private Claimers() {}

    static void run(Bench bench, int round) throws SQLException {
        String url = bench.server().newDatabase();
        if (round == 1) {
            for (Way way : Way.values()) {
                faults(bench.results(), url, way);
            }
            // The warm-up of the paths that all share.
            speed(new Results(), url, Way.SKIP_LOCKED, 4);
        }
        for (Way way : Way.values()) {
            COMPETING.forEach(claimers -> speed(bench.results(), url, way, claimers));
        }
    }

    static String table(Results results) {
        if (results.of("claims-1").isEmpty()) {
            return "";
        }
        StringBuilder table = new StringBuilder("""

                | Way | Jobs/s, 1 claimer | 4 | 16 | Conflicts per 1,000 jobs | Waiting for a lock | Duplicates | Stranded by a death / rollback / late commit |
                |---|---|---|---|---|---|---|---|
                """);
        for (Way way : Way.values()) {
            Function<String, Results.Sample> sample =
                    measure -> Objects.requireNonNull(results.of(measure).get(way.title()));
            Function<String, String> medians = measure -> COMPETING.stream()
                    .map(claimers -> Results.show(
                                    sample.apply(measure + claimers).median())
                            .replace("0.00", "0"))
                    .collect(Collectors.joining(" / "));
            table.append("| %s | %s | %s | %s | %.0f | %s |\n"
                    .formatted(
                            way.title(),
                            COMPETING.stream()
                                    .map(claimers ->
                                            sample.apply("claims-" + claimers).toString())
                                    .collect(Collectors.joining(" | ")),
                            medians.apply("conflicts-"),
                            medians.apply("waiting-"),
                            sample.apply("duplicates").runs().stream()
                                    .mapToDouble(Double::doubleValue)
                                    .sum(),
                            Stream.of("death", "rollback", "late-commit")
                                    .map(fault -> Long.toString(
                                            Math.round(sample.apply(fault).median())))
                                    .collect(Collectors.joining(" / "))));
        }
        return table.toString();
    }

    private static void speed(Results results, String url, Way way, int claimers) {
        try (Arena arena = new Arena(url, way, claimers, Duration.ofMinutes(1))) {
            arena.enqueue(BACKLOG);
            arena.jdbc().execute("vacuum analyze rowcall_job");
            arena.start();
            Trial.await(() -> arena.finished() > 0, 1);
            LockSupport.parkNanos(RUN_UP.toNanos());
            long start = System.nanoTime();
            long before = arena.finished();
            arena.conflicts().reset();
            IntSummaryStatistics waiting = new IntSummaryStatistics();
            Trial.await(
                    () -> {
                        waiting.accept(Objects.requireNonNull(arena.jdbc().queryForObject(WAITING, Integer.class)));
                        return System.nanoTime() - start > TIMED.toNanos() || arena.finished() == BACKLOG;
                    },
                    40);
            long jobs = arena.finished() - before;
            results.add("claims-" + claimers, way.title(), Trial.perSecond(jobs, System.nanoTime() - start));
            results.add(
                    "conflicts-" + claimers,
                    way.title(),
                    1_000 * arena.conflicts().doubleValue() / (double) Math.max(1, jobs));
            results.add("waiting-" + claimers, way.title(), waiting.getAverage());
            results.add("duplicates", way.title(), (double) arena.duplicates());
        }
    }

    /** Each of 400 jobs, with four claimers. */
    private static void faults(Results results, String url, Way way) throws SQLException {
        Duration patience = SHORT_LEASE.multipliedBy(3);
        try (Arena arena = new Arena(url, way, 4, SHORT_LEASE)) {
            arena.enqueue(400);
            arena.startAndLoseOne();
            results.add("death", way.title(), (double) arena.awaitStandstill(patience));
        }
        try (Arena arena = new Arena(url, way, 4, SHORT_LEASE)) {
            arena.start();
            try (Connection undone = arena.enqueueUncommitted(100)) {
                arena.enqueue(400);
                undone.rollback();
            }
            long stranded = arena.awaitStandstill(patience);
            results.add("rollback", way.title(), (double) stranded);
            try (Connection slow = arena.enqueueUncommitted(100)) {
                arena.enqueue(300);
                arena.awaitStandstill(patience);
                slow.commit();
            }
            results.add("late-commit", way.title(), (double) (arena.awaitStandstill(patience) - stranded));
            results.add("duplicates", way.title(), (double) arena.duplicates());
        }
    }
}
