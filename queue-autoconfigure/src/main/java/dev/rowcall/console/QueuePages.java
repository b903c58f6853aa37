package dev.rowcall.console;

import dev.rowcall.CircuitInfo;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.QueueLimits;
import dev.rowcall.inspect.Aged;
import dev.rowcall.inspect.Diagnostics;
import dev.rowcall.inspect.LivePartition;
import dev.rowcall.inspect.LiveQueue;
import dev.rowcall.job.store.PartitionRepository;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.queue.ScanRepository;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.web.servlet.function.ServerResponse;

/** One queue and one partition: who fills it, its limits, and its pause. */
record QueuePages(JobQueue jobs, JobAdmin admin, Diagnostics diagnostics) {

    private static final int WITH_SETTINGS = 50;

    /** A partition. Its backlog is empty where it was not counted. */
    record Line(LivePartition partition, String link, Optional<String> ready, Optional<Duration> oldestWait) {

        List<String> limitWords() {
            return LimitsForm.inWords(
                    partition.limits().partitionRateLimit(), partition.limits().partitionConcurrency());
        }

        String encodedName() {
            return Views.encode(partition.name());
        }
    }

    record OpenCircuit(CircuitInfo circuit, String visibleError) {
        String encodedName() {
            return Views.encode(circuit.partition().orElse(""));
        }
    }

    record Table(String heading, String key, boolean counted, List<Line> lines) {}

    static String link(String queue) {
        return "/queues/" + Views.encode(queue);
    }

    static String link(ConsoleRequest request, String queue, String partition) {

        return link(queue) + (request.maySee(partition) ? "/partition?name=" + Views.encode(partition) : "");
    }

    void addRoutes(Console console) {
        console.get("/queues/{queue}", this::showQueue);
        console.post("/queues/{queue}/{action:pause|resume|limits}", this::changeQueue);
        console.post("/queues/{queue}/close-circuit", this::closeCircuit);
        console.get("/queues/{queue}/partition", this::showPartition);
        console.post("/queues/{queue}/partition/{action:pause|resume|limits}", this::changePartition);
    }

    private ServerResponse showQueue(ConsoleRequest request) {
        String queue = QueueNames.check(request.variable("queue"));
        LiveQueue live = diagnostics.queue(queue);
        Optional<Aged<Diagnostics.Backlogs>> counted = diagnostics.backlogs(queue);
        List<String> withSettings = diagnostics.partitionsWithSettings(queue, WITH_SETTINGS);
        return request.show(
                "queue",
                "Queue " + queue,
                Map.of(
                        "queue",
                        queue,
                        "circuits",
                        admin.openCircuits(queue).stream()
                                .map(open -> new OpenCircuit(open, request.visibleError(open.error())))
                                .toList(),
                        "section",
                        request.sectionOf(queue),
                        "live",
                        live,
                        "limitWords",
                        live.limits().map(LimitsForm::inWords).orElse(List.of()),
                        "form",
                        LimitsForm.fields(request, admin.overriddenLimits(queue)),
                        "counting",
                        counted.isEmpty(),
                        "countedAgo",
                        Views.ifOld(counted),
                        "moreWithSettings",
                        withSettings.size() == WITH_SETTINGS ? WITH_SETTINGS : "",
                        "tables",
                        tables(
                                request,
                                queue,
                                live,
                                counted.map(Aged::value).orElse(Diagnostics.Backlogs.NONE),
                                withSettings)));
    }

    private List<Table> tables(
            ConsoleRequest request,
            String queue,
            LiveQueue live,
            Diagnostics.Backlogs backlogs,
            List<String> withSettings) {
        Set<String> names = new HashSet<>(withSettings);
        Stream.concat(backlogs.largest().stream(), backlogs.oldest().stream())
                .forEach(backlog -> names.add(backlog.partition()));
        Map<String, LivePartition> partitions = diagnostics.partitions(queue, live, names);
        Function<String, Line> named = name -> new Line(
                Objects.requireNonNull(partitions.get(name)),
                link(request, queue, name),
                Optional.empty(),
                Optional.empty());
        Function<PartitionRepository.Backlog, Line> withBacklog = backlog -> {
            Line line = named.apply(backlog.partition());
            return new Line(
                    line.partition(),
                    line.link(),
                    Optional.of(Views.count(backlog.jobs())),
                    Optional.of(Duration.between(backlog.first(), live.at())).filter(wait -> !wait.isNegative()));
        };
        Stream<Table> tables = Stream.of(
                new Table(
                        "Largest partitions",
                        "largest",
                        true,
                        backlogs.largest().stream().map(withBacklog).toList()),
                new Table(
                        "Oldest partitions",
                        "oldest",
                        true,
                        backlogs.oldest().stream().map(withBacklog).toList()),
                new Table(
                        "Partitions with a pause or limits of their own",
                        "own",
                        false,
                        withSettings.stream().map(named).toList()));
        return tables.filter(table -> !table.lines().isEmpty()).toList();
    }

    private ServerResponse showPartition(ConsoleRequest request) {
        String queue = request.variable("queue");
        String name = partition(request);
        QueueLimits stored = admin.overriddenLimits(queue, name);
        LivePartition partition = Objects.requireNonNull(diagnostics
                .partitions(queue, diagnostics.queue(queue), Set.of(name))
                .get(name));
        long ready = diagnostics.readyIn(queue, name);
        boolean idle = ready + partition.claimed() == 0;
        return request.show(
                "partition",
                "Partition '" + name + "'",
                Map.of(
                        "idle",
                        idle,
                        "jobs",
                        new JobQuery(Map.of("queue", queue, "partition", name)),
                        "withoutSpaces",
                        Optional.of(name.strip())
                                .filter(stripped -> idle && !stripped.isEmpty() && !stripped.equals(name))
                                .map(stripped -> link(request, queue, stripped)),
                        "queue",
                        queue,
                        "line",
                        new Line(partition, "", Optional.of(Views.count(ready, ScanRepository.CAP)), Optional.empty()),
                        "form",
                        LimitsForm.fields(request, stored)));
    }

    private ServerResponse changeQueue(ConsoleRequest request) {
        String queue = request.variable("queue");
        String back = request.parameter("stay").isPresent() ? link(queue) : "";
        switch (request.variable("action")) {
            case "pause" -> {
                jobs.pause(queue);
                return request.done(back, "The queue " + queue + " is paused. Running jobs finish.");
            }
            case "resume" -> {
                jobs.resume(queue);
                return request.done(back, "The queue " + queue + " runs again.");
            }
            default -> {
                return request.orAgain(link(queue), this::showQueue, () -> {
                    QueueLimits limits = LimitsForm.read(request);
                    admin.overrideLimits(queue, limits);
                    return request.done(link(queue), LimitsForm.stored(limits) + " Nodes follow within 5 s.");
                });
            }
        }
    }

    private ServerResponse closeCircuit(ConsoleRequest request) {
        String queue = request.variable("queue");
        boolean closed = request.exactParameter("name")
                .map(name -> admin.closeCircuit(queue, name))
                .orElseGet(() -> admin.closeCircuit(queue));
        return request.done(
                link(queue),
                closed ? "The circuit was closed. Its jobs run again." : "The circuit had closed already.");
    }

    private ServerResponse changePartition(ConsoleRequest request) {
        String queue = request.variable("queue");
        String name = partition(request);
        String back = request.parameter("stay").isPresent() ? link(request, queue, name) : link(queue);
        switch (request.variable("action")) {
            case "pause" -> {
                admin.pause(queue, name);
                return request.done(
                        back,
                        "The partition '" + name + "' is paused. "
                                + (diagnostics.readyIn(queue, name) == 0
                                        ? "No job is ready in it now."
                                        : "Running jobs finish."));
            }
            case "resume" -> {
                admin.resume(queue, name);
                return request.done(back, "The partition '" + name + "' runs again.");
            }
            default -> {
                return request.orAgain(link(request, queue, name), this::showPartition, () -> {
                    QueueLimits limits = LimitsForm.read(request);
                    admin.overrideLimits(queue, name, limits);
                    return request.done(back, LimitsForm.stored(limits));
                });
            }
        }
    }

    private static String partition(ConsoleRequest request) {
        return request.exactParameter("name").orElseThrow(() -> new IllegalArgumentException("Name a partition"));
    }
}
