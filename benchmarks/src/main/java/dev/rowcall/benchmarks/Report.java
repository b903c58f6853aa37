package dev.rowcall.benchmarks;

import java.util.Map;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** Sets each figure beside what it is compared with, as a Markdown table. */
final class Report {

    private static final String ROWCALL = Entrant.ROWCALL.title;
    private static final String GRAPHILE = Entrant.GRAPHILE.title;

    private static final String HEADER =
            "| Workload | Figure | Compared with | Its figure | Ratio | Goal |\n|---|---|---|---|---|---|\n";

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
    private final StringBuilder table = new StringBuilder();

    private Report(Results results) {
        this.results = results;
    }

    static String table(Results results) {
        Report report = new Report(results);
        report.drains();
        report.others();
        report.flowControl();
        return (report.table.isEmpty() ? "" : HEADER + report.table) + Claimers.table(results);
    }

    private void drains() {
        String drain = "Drain 200,000 jobs, jobs/s";
        beside(drain, "drain", Entrant.LIMIT.title, Goal.atLeast(0.6));
        beside(drain, "drain", GRAPHILE, Goal.atLeast(1.5));
        beside(drain, "drain", Entrant.DB_SCHEDULER.title, Goal.atLeast(4));
        beside(drain, "drain", Entrant.JOBRUNR.title, Goal.NONE);
        beside(drain, "drain", Entrant.QUARTZ.title, Goal.NONE);
        beside("The same on three nodes", "nodes", "One node", Goal.atLeast(0.85));
        beside("2,000,000 waiting and 2,000,000 finished", "large", "The small table", Goal.atLeast(0.8));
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

    private void flowControl() {
        Map<String, Results.Sample> drains = results.of("drain");
        Map<String, Results.Sample> keys = results.of("keys");
        String peer = Entrant.DB_SCHEDULER.title;
        row(
                "A batch listener of 100, jobs/s",
                results.of("batch").get(ROWCALL),
                peer,
                drains.get(peer),
                Goal.atLeast(6));
        row(
                "Limits too high to bind, jobs/s",
                results.of("limits").get(ROWCALL),
                "No limits",
                drains.get(ROWCALL),
                Goal.NONE);
        besideIdeal("A rate limit on three nodes, jobs/s", "rate", FlowControl.RATE, Goal.atLeast(0.95));
        row("Order per key, 1,000 keys, jobs/s", keys.get("Ordered"), "No keys", keys.get("No keys"), Goal.NONE);
        row(
                "Beside 100,000 jobs blocked behind two keys, jobs/s",
                keys.get("Beside blocked jobs"),
                "Without them",
                keys.get("No keys"),
                Goal.atLeast(0.8));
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
