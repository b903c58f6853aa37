package dev.rowcall.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets each figure beside what it is compared with, as a Markdown table. */
final class Report {

    private static final String ROWCALL = Entrant.ROWCALL.title;
    private static final String GRAPHILE = Entrant.GRAPHILE.title;
    private static final String DB_SCHEDULER = Entrant.DB_SCHEDULER.title;
    private static final String HEADER =
            "| Workload | Figure | Compared with | Its figure | Ratio |\n|---|---|---|---|---|\n";

    private final Results results;
    private final StringBuilder table = new StringBuilder();

    private Report(Results results) {
        this.results = results;
    }

    static String table(Results results) {
        Report report = new Report(results);
        report.drains();
        report.latencies();
        report.endurance();
        report.flowControl();
        report.partitions();
        report.tenants();
        report.workflows();
        report.others();
        return (report.table.isEmpty() ? "" : HEADER + report.table) + Claimers.table(results);
    }

    private void drains() {
        beside(
                "Drain, empty payloads, jobs/s",
                "drain",
                DB_SCHEDULER,
                GRAPHILE,
                Entrant.LIMIT.title,
                Entrant.JOBRUNR.title,
                Entrant.QUARTZ.title);
        for (Drains.Size size : Drains.Size.values()) {
            beside("Drain, payloads of " + size.title + ", jobs/s", size.name(), DB_SCHEDULER, Entrant.LIMIT.title);
        }
        beside("Drain, `transactional = true`, jobs/s", "transactional", DB_SCHEDULER, Entrant.LIMIT.title);
        row(
                "The same with `jobsPerCall = 100`, jobs/s",
                ours("transactional-batches"),
                DB_SCHEDULER,
                results.of("transactional").get(DB_SCHEDULER));
        beside("Drain, 1 ms of round-trip time, jobs/s", "far-drain", DB_SCHEDULER);
        beside("Drain on three nodes, jobs/s", "nodes", "One node");
        row("Drain with 2,000,000 finished, jobs/s", ours("finished"), "The small table", ours("small"));
        results.of("large")
                .forEach((contender, large) -> row(
                        "Drain with 2,000,000 waiting and 2,000,000 finished, jobs/s: " + contender,
                        large,
                        "The small table",
                        results.of("small").get(contender)));
    }

    private void latencies() {
        for (String rank : List.of("p50", "p99")) {
            beside("Enqueue to start, " + rank + " ms", "ping-" + rank, GRAPHILE);
            beside("Late commit to start, " + rank + " ms", "late-" + rank, GRAPHILE);
            beside("Enqueue to start, 1 ms of round-trip time, " + rank + " ms", "far-" + rank, GRAPHILE);
            row(
                    "Enqueue to start while the schedules fire, " + rank + " ms",
                    ours("during-" + rank),
                    "Before",
                    ours("before-" + rank));
        }
    }

    private void endurance() {
        beside("Ten minutes of enqueueing and draining, jobs/s", "steady", DB_SCHEDULER);
        row("Their last minute, jobs/s", ours("minute-10"), "The second", ours("minute-2"));
        row("The database after them, MB", ours("size-10"), "After five", ours("size-5"));
        results.of("held")
                .forEach((contender, held) -> row(
                        "Third minute under an old snapshot, jobs/s: " + contender,
                        held,
                        "Without it",
                        results.of("free").get(contender)));
    }

    private void flowControl() {
        Map<String, Results.Sample> keys = results.of("keys");
        Results.Sample peer = results.of("drain").get(DB_SCHEDULER);
        String ordered = "Order per key, 1,000 keys, jobs/s";
        row(ordered, ours("ordered"), DB_SCHEDULER + ", unordered", peer);
        beside(ordered, "ordered", Entrant.LIMIT.title);
        beside("One order key, jobs/s", "one-key", Entrant.LIMIT.title);
        beside("1,000 priorities, jobs/s", "priorities", "One priority");
        row("A batch listener of 100, jobs/s", ours("batch"), DB_SCHEDULER, peer);
        row("Limits too high to bind, jobs/s", ours("limits"), "No limits", ours("drain"));
        besideIdeal("A rate limit on three nodes, jobs/s", "rate", FlowControl.RATE);
        row(
                "Beside 100,000 jobs blocked behind two keys, jobs/s",
                keys.get("Beside blocked jobs"),
                "Without them",
                keys.get("No keys"));
        String schedules = "100,000 schedules that fall due together, s";
        alone(schedules, "schedules");
        beside(schedules, "schedules");
    }

    private void partitions() {
        for (int count : Partitions.COUNTS) {
            row(
                    String.format(Locale.ROOT, "Drain over %,d partitions, jobs/s", count),
                    ours("partitions-" + count),
                    DB_SCHEDULER + ", with none",
                    results.of("drain").get(DB_SCHEDULER));
        }
        beside("Drain over 1,000 partitions, jobs/s", "partitions-1000", Entrant.LIMIT.title);
        row(
                "Drain over 1,000 partitions beside 10,000 paused ones, jobs/s",
                ours("beside-paused"),
                DB_SCHEDULER + ", with none",
                results.of("drain").get(DB_SCHEDULER));
        Map<String, Results.Sample> idle = results.of("idle");
        row("One limited partition beside 5,000 paused ones, jobs/s", idle.get("Paused"), "Alone", idle.get("Alone"));
        row("The same beside 500,000 delayed jobs, jobs/s", idle.get("Delayed"), "Alone", idle.get("Alone"));
        alone("A new partition's job beside 1,000,000 in another, p99 ms", "newcomer-1-p99");
        alone("A new partition's job beside 1,000,000 in none, p99 ms", "newcomer-0-p99");
        besideIdeal("Partitions at their concurrency, jobs/s", "partition-concurrency", Partitions.BY_CONCURRENCY);
        besideIdeal("Partitions at their rate limit, jobs/s", "partition-rate-limit", Partitions.BY_RATE);
    }

    private void tenants() {
        row("Drain over 4 servers, jobs/s", ours("servers"), "One database", ours("one-database"));
        row("Drain over 100 schemas, jobs/s", ours("schemas"), "One database", ours("one-database"));
        alone("A tenant's job beside 1,000,000 in another, p99 ms", "tenant-newcomer-p99");
        beside("1,000 schemas: a restart, s", "tenant-restart", Tenants.ONE_SCHEMA);
        beside("1,000 idle schemas: statements/s", "tenant-statements", Tenants.ONE_SCHEMA);
        beside("Their threads", "tenant-threads", Tenants.ONE_SCHEMA);
        beside("Their connections outside the pool", "tenant-connections", Tenants.ONE_SCHEMA);
        beside("Their heap in MB, with the benchmark's own 128", "tenant-heap", Tenants.ONE_SCHEMA);
        alone("Enqueue to start in one of them, p99 ms", "tenant-ping-p99");
    }

    private void workflows() {
        beside("Workflows of three steps, per s", "workflows", Entrant.DBOS.title);
        beside("Signal to the next step, p50 ms", "signal-p50", "A plain job");
        beside("Signal to the next step, p99 ms", "signal-p99", "A plain job");
        beside("Drain in a 256 MB heap beside 1,000,000 waiting workflows, jobs/s", "waiting", "Without them");
        beside("That node's threads", "waiting-threads", "Without them");
    }

    private void others() {
        beside("Single enqueues from 16 threads, jobs/s", "singles", "Plain INSERT", Enqueues.RETURNING);
        beside("Bulk enqueue of 200,000, jobs/s", "bulk", "Plain INSERT");
        besideIdeal("50 ms handlers on 200 threads, jobs/s", "slow", 4_000);
        besideIdeal("300 jobs of 1 s after a burst, three nodes, s", "hoarding", 5);
        beside("Events to Kafka, 1,000 keys, per s", "outbox-1000", Entrant.MODULITH.title);
        beside("Events to Kafka, one key, per s", "outbox-1", Entrant.MODULITH.title);
        beside("Newsletter of 50,000, mails/s", "mail", "JavaMailSender");
    }

    private Results.@Nullable Sample ours(String measure) {
        return results.of(measure).get(ROWCALL);
    }

    private void alone(String workload, String measure) {
        Optional.ofNullable(ours(measure))
                .ifPresent(figure -> table.append("| %s | %s | | | |\n".formatted(workload, figure)));
    }

    /** Beside the baseline too, if there is one. */
    private void beside(String workload, String measure, String... others) {
        Stream.concat(Stream.of(others), Stream.of(Entrant.BASELINE.title))
                .forEach(other ->
                        row(workload, ours(measure), other, results.of(measure).get(other)));
    }

    private void besideIdeal(String workload, String measure, double ideal) {
        Results.Sample ours = ours(measure);
        if (ours != null) {
            line(workload, ours, "The ideal", Results.show(ideal), ours.median() / ideal);
        }
    }

    private void row(String workload, Results.@Nullable Sample ours, String other, Results.@Nullable Sample theirs) {
        if (ours != null && theirs != null) {
            line(workload, ours, other, theirs.toString(), ours.median() / theirs.median());
        }
    }

    private void line(String workload, Results.Sample ours, String other, String theirs, double ratio) {
        table.append("| %s | %s | %s | %s | **%s** |\n".formatted(workload, ours, other, theirs, Results.show(ratio)));
    }
}
