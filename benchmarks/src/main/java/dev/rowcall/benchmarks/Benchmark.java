package dev.rowcall.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.DefaultApplicationArguments;

/** Runs the workloads in rounds, so that the contenders take turns, and writes a table and a chart. */
public final class Benchmark {

    private static final Set<String> OPTIONS =
            Set.of("url", "runs", "only", "contenders", "out", "jvm", "quick", "baseline");

    private interface Workload {
        void run(Bench bench, int round) throws Exception;
    }

    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        DefaultApplicationArguments options = new DefaultApplicationArguments(arguments);
        boolean quick = options.containsOption("quick");
        Map<String, Workload> workloads = quick ? quickWorkloads() : workloads();
        List<String> chosen = list(options, "only", workloads.keySet());
        if (!OPTIONS.containsAll(options.getOptionNames())
                || !options.getNonOptionArgs().isEmpty()
                || !workloads.keySet().containsAll(chosen)) {
            System.err.println("The options are " + new TreeSet<>(OPTIONS) + ", as --name=value. The workloads are "
                    + workloads.keySet());
            System.exit(2);
        }
        int runs = Integer.parseInt(option(options, "runs").orElse(quick ? "1" : "3"));
        Path out = Path.of(option(options, "out").orElse("benchmarks/target/results"));
        Set<Entrant> entrants =
                list(
                                options,
                                "contenders",
                                Stream.of(Entrant.values()).map(Entrant::name).toList())
                        .stream()
                        .map(name ->
                                Entrant.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_')))
                        .filter(entrant -> entrant.runsOn(
                                option(options, "url").map(Product::of).orElse(Product.POSTGRESQL)))
                        .collect(Collectors.toSet());
        Launcher launcher = new Launcher(
                out,
                Objects.requireNonNullElse(options.getOptionValues("jvm"), List.of()),
                option(options, "baseline").map(Path::of).orElse(null));

        try (Server server = new Server(option(options, "url").orElse(null))) {
            Bench bench = new Bench(server, launcher, new Results(), entrants, quick);
            String machine = "%d cores, Java %s, %s"
                    .formatted(Runtime.getRuntime().availableProcessors(), Runtime.version(), server.describe());
            for (int round = 1; round <= runs; round++) {
                for (String name : chosen) {
                    System.out.printf("Round %d of %d: %s%n", round, runs, name);
                    Objects.requireNonNull(workloads.get(name)).run(bench, round);
                    Files.writeString(out.resolve("results.md"), machine + "\n\n" + Report.table(bench.results()));
                    Files.writeString(out.resolve("results.svg"), Chart.svg(bench.results()));
                }
            }
            System.out.printf(
                    "%n%s%n%n%s%nThe table and the chart are in %s%n", machine, Report.table(bench.results()), out);
        }
    }

    private static Map<String, Workload> quickWorkloads() {
        Map<String, Workload> workloads = new LinkedHashMap<>();
        workloads.put("drain", (bench, round) -> Drains.oneNode(bench, Entrant.rowcallAnd(Entrant.DB_SCHEDULER)));
        workloads.put("payloads", (bench, round) -> Drains.documents(bench, List.of(Drains.Size.KB_8)));
        workloads.put("transactional", (bench, round) -> Drains.transactional(bench));
        workloads.put("keys", (bench, round) -> FlowControl.orderKeys(bench));
        workloads.put("latency", (bench, round) -> Latency.onLoopback(bench, 400));
        return workloads;
    }

    private static Map<String, Workload> workloads() {
        Map<String, Workload> workloads = new LinkedHashMap<>();
        workloads.put(
                "drain",
                (bench, round) -> Drains.oneNode(
                        bench, List.copyOf(EnumSet.complementOf(EnumSet.of(Entrant.DBOS, Entrant.MODULITH)))));
        workloads.put("payloads", (bench, round) -> Drains.documents(bench, List.of(Drains.Size.values())));
        workloads.put("keys", (bench, round) -> FlowControl.orderKeys(bench));
        workloads.put("one-key", (bench, round) -> FlowControl.oneOrderKey(bench));
        workloads.put("priorities", (bench, round) -> FlowControl.priorities(bench));
        workloads.put("partitions", (bench, round) -> Partitions.drains(bench));
        workloads.put("idle-partitions", (bench, round) -> Partitions.besideIdleOnes(bench));
        workloads.put("fairness", (bench, round) -> Partitions.besideABacklog(bench));
        workloads.put("partition-limits", (bench, round) -> Partitions.limits(bench));
        workloads.put("tenants", (bench, round) -> Tenants.drains(bench));
        workloads.put("tenant-fairness", (bench, round) -> Tenants.besideABacklog(bench));
        workloads.put("idle-tenants", (bench, round) -> Tenants.idle(bench));
        workloads.put("workflows", (bench, round) -> Workflows.threeSteps(bench));
        workloads.put("outbox", (bench, round) -> Outboxes.run(bench));
        workloads.put("signals", (bench, round) -> Workflows.signals(bench));
        workloads.put("waiting", (bench, round) -> Workflows.besideWaitingOnes(bench));
        workloads.put("schedules", (bench, round) -> Latency.besideSchedules(bench));
        workloads.put("network", (bench, round) -> {
            Drains.overANetwork(bench);
            Latency.overANetwork(bench);
        });
        workloads.put("flow", (bench, round) -> FlowControl.run(bench));
        workloads.put("nodes", (bench, round) -> Drains.threeNodes(bench));
        workloads.put("large", (bench, round) -> {
            Drains.largeTable(bench, Entrant.ROWCALL);
            Drains.largeTable(bench, Entrant.LIMIT);
        });
        workloads.put("latency", (bench, round) -> Latency.onLoopback(bench, 5_000));
        workloads.put("enqueue", (bench, round) -> Enqueues.run(bench));
        workloads.put("slow", (bench, round) -> Drains.slowHandlers(bench));
        workloads.put("transactional", (bench, round) -> Drains.transactional(bench));
        workloads.put("transactional-batches", (bench, round) -> Drains.transactionalBatches(bench));
        workloads.put("mail", (bench, round) -> Mail.run(bench));
        workloads.put("claimers", Claimers::run);
        workloads.put("steady", (bench, round) -> Endurance.withPurge(bench));
        // The peers' curves are shown, and no ratio rests on them, so they run once.
        workloads.put(
                "snapshot",
                (bench, round) -> Endurance.underAnOldSnapshot(
                        bench,
                        round == 1
                                ? List.of(Entrant.ROWCALL, Entrant.GRAPHILE, Entrant.DB_SCHEDULER)
                                : List.of(Entrant.ROWCALL)));
        return workloads;
    }

    private static Optional<String> option(DefaultApplicationArguments options, String name) {
        return Optional.ofNullable(options.getOptionValues(name))
                .flatMap(values -> values.stream().findFirst());
    }

    private static List<String> list(DefaultApplicationArguments options, String name, Collection<String> all) {
        return option(options, name).map(value -> List.of(value.split(",", -1))).orElse(List.copyOf(all));
    }
}
