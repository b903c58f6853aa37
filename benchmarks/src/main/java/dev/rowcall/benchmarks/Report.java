package dev.rowcall.benchmarks;

import java.util.Map;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** Sets each figure beside what it is compared with, as a Markdown table. */
final class Report {

    private static final String ROWCALL = Entrant.ROWCALL.title;
    private static final String GRAPHILE = Entrant.GRAPHILE.title;

    private record Goal(String text, DoublePredicate reached) {

        static final Goal NONE = new Goal("", ratio -> true);

        static Goal atLeast(double ratio) {
            return new Goal("≥ " + ratio, actual -> actual >= ratio);
        }

        static Goal atMost(double ratio) {
            return new Goal("≤ " + ratio, actual -> actual <= ratio);
        }
    }

    private final Results results;
    private final StringBuilder table = new StringBuilder(
            "| Workload | Figure | Compared with | Its figure | Ratio | Goal |\n|---|---|---|---|---|---|\n");

    private Report(Results results) {
        this.results = results;
    }

    static String table(Results results) {
        Report report = new Report(results);
        report.drains();
        report.others();
        return report.table.toString();
    }

    private void drains() {
        String drain = "Drain 200,000 jobs, jobs/s";
        beside(drain, "drain", Entrant.LIMIT.title, Goal.atLeast(0.6));
        beside(drain, "drain", GRAPHILE, Goal.atLeast(1.5));
        beside(drain, "drain", Entrant.DB_SCHEDULER.title, Goal.atLeast(4));
        beside(drain, "drain", Entrant.JOBRUNR.title, Goal.NONE);
        beside(drain, "drain", Entrant.QUARTZ.title, Goal.NONE);
        Map<String, Results.Sample> drains = results.of("drain");
        row(
                "The same on three nodes",
                drains.get("Rowcall, three nodes"),
                "One node",
                drains.get(ROWCALL),
                Goal.atLeast(0.85));
        row(
                "2,000,000 waiting and 2,000,000 finished",
                drains.get("Rowcall, large table"),
                "The small table",
                drains.get(ROWCALL),
                Goal.atLeast(0.8));
        results.of("held")
                .forEach((contender, held) -> row(
                        "Third minute under an old snapshot, jobs/s: " + contender,
                        held,
                        "Without it",
                        results.of("free").get(contender),
                        contender.equals(ROWCALL) ? Goal.atLeast(0.7) : Goal.NONE));
    }

    private void others() {
        beside("Enqueue to start, p50 ms", "ping-p50", GRAPHILE, Goal.atMost(1));
        beside("Enqueue to start, p99 ms", "ping-p99", GRAPHILE, Goal.atMost(1));
        beside("Late commit to start, p50 ms", "late-p50", GRAPHILE, Goal.atMost(1));
        beside("Late commit to start, p99 ms", "late-p99", GRAPHILE, Goal.atMost(1));
        beside("Single enqueues from 16 threads, jobs/s", "singles", "Plain INSERT", Goal.atLeast(0.8));
        beside("Bulk enqueue of 200,000, jobs/s", "bulk", "Plain INSERT", Goal.atLeast(0.6));
        besideIdeal("50 ms handlers on 200 threads, jobs/s", "slow", 4_000, Goal.atLeast(0.95));
        besideIdeal("300 jobs of 1 s after a burst, three nodes, s", "hoarding", 5, Goal.atMost(1.25));
        beside("`transactional = true`, jobs/s", "transactional", Entrant.DB_SCHEDULER.title, Goal.NONE);
        beside("Newsletter of 50,000, mails/s", "mail", "JavaMailSender", Goal.atLeast(5));
    }

    private void beside(String workload, String measure, String other, Goal goal) {
        row(
                workload,
                results.of(measure).get(ROWCALL),
                other,
                results.of(measure).get(other),
                goal);
    }

    private void besideIdeal(String workload, String measure, double ideal, Goal goal) {
        Results.Sample ours = results.of(measure).get(ROWCALL);
        if (ours != null) {
            line(workload, ours, "The ideal", Results.show(ideal), ours.median() / ideal, goal);
        }
    }

    private void row(
            String workload, Results.@Nullable Sample ours, String other, Results.@Nullable Sample theirs, Goal goal) {
        if (ours != null && theirs != null) {
            line(workload, ours, other, theirs.toString(), ours.median() / theirs.median(), goal);
        }
    }

    private void line(String workload, Results.Sample ours, String other, String theirs, double ratio, Goal goal) {
        table.append("| %s | %s | %s | %s | **%s** | %s |\n"
                .formatted(
                        workload,
                        ours,
                        other,
                        theirs,
                        Results.show(ratio),
                        goal.text() + (goal.reached().test(ratio) ? "" : ", missed")));
    }
}
