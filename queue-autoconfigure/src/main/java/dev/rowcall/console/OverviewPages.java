package dev.rowcall.console;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.flow.Limits;
import dev.rowcall.inspect.Activity;
import dev.rowcall.inspect.Cluster;
import dev.rowcall.inspect.LiveNode;
import dev.rowcall.inspect.QueueState;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.ScanRepository;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriUtils;

/** The queues, nodes and schedules, and what can be done to them. */
public final class OverviewPages implements ConsoleSection {
    private static final int SCHEDULES_SHOWN = 100;

    record QueueLine(
            String name,
            String link,
            boolean paused,
            boolean unheard,
            Set<String> limits,
            List<Depth> depths,
            @Nullable Duration oldestDue,
            Chart chart) {}

    record Depth(String label, String count, String link, boolean zero, boolean alarming) {}

    record NodeLine(String name, Instant startedAt, String queues, boolean polling) {}

    private final JobQueue jobs;
    private final JobAdmin admin;
    private final QueueStatistics statistics;

    private final Duration oldTransaction;

    public OverviewPages(JobQueue jobs, JobAdmin admin, QueueStatistics statistics, Duration oldTransaction) {
        this.jobs = jobs;
        this.admin = admin;
        this.statistics = statistics;
        this.oldTransaction = oldTransaction;
    }

    @Override
    public String title() {
        return "Overview";
    }

    @Override
    public String path() {
        return "";
    }

    @Override
    public void addRoutes(Console console) {
        console.get("", this::show);
        console.get("/", this::show);
        console.post("/queues/{queue}/{action:pause|resume}", this::pauseOrResume);
        console.post("/schedules/{name}/run", this::runSchedule);
    }

    ServerResponse show(ConsoleRequest request) {
        Optional<Map<String, QueueState>> states = statistics.read();
        Cluster cluster = statistics.cluster();
        List<LiveNode> nodes = cluster.nodes();
        Map<String, Activity> activity = cluster.activity();
        Set<String> paused = cluster.pausedQueues();
        Set<String> names = new TreeSet<>(states.orElse(Map.of()).keySet());
        nodes.forEach(node -> names.addAll(node.queues().keySet()));
        names.addAll(paused);
        return request.show(
                "overview",
                "Overview",
                Map.of(
                        "counting", states.isEmpty(),
                        "oldTransaction", cluster.oldestTransaction().filter(age -> age.compareTo(oldTransaction) > 0),
                        "deafNodes",
                                nodes.stream()
                                        .filter(node -> isDeaf(node, cluster.at()))
                                        .toList(),
                        "chart", Chart.of(Activity.sum(activity.values())),
                        "queues",
                                names.stream()
                                        .map(name -> line(
                                                name,
                                                request.sectionOf(name),
                                                states.map(all -> all.get(name)),
                                                nodes,
                                                paused.contains(name),
                                                activity.getOrDefault(name, Activity.none())))
                                        .toList(),
                        "nodes",
                                nodes.stream()
                                        .map(node -> new NodeLine(
                                                node.name(),
                                                node.startedAt(),
                                                String.join(", ", node.queues().keySet()),
                                                node.report().whyPolling() != null))
                                        .toList(),
                        "schedules", admin.schedules("", SCHEDULES_SHOWN)));
    }

    ServerResponse pauseOrResume(ConsoleRequest request) {
        String queue = request.variable("queue");
        if (request.variable("action").equals("pause")) {
            jobs.pause(queue);
            return request.done("", "The queue " + queue + " is paused. Running jobs finish.");
        }
        jobs.resume(queue);
        return request.done("", "The queue " + queue + " runs again.");
    }

    ServerResponse runSchedule(ConsoleRequest request) {
        return admin.runSchedule(request.variable("name"))
                .map(job -> request.done(
                        "/jobs/" + job, "This job is its run. If an earlier run had not ended, it is that one."))
                .orElseGet(() -> request.refuse(HttpStatus.NOT_FOUND, "There is no such schedule."));
    }

    /** A node that was never meant to listen gives no cause for a warning, nor one that has only just started. */
    private static boolean isDeaf(LiveNode node, Instant now) {
        return node.report().notificationsExpected()
                && node.report().whyPolling() != null
                && node.startedAt().plusMillis(2L * Activity.SLOT_MILLIS).isBefore(now);
    }

    private QueueLine line(
            String name,
            Optional<String> section,
            Optional<QueueState> state,
            List<LiveNode> nodes,
            boolean paused,
            Activity activity) {
        QueueTable.Statuses words = statistics.tables().of(name).statuses();
        String link = section.orElse("/jobs?queue=" + UriUtils.encode(name, StandardCharsets.UTF_8));
        List<Depth> depths = Stream.of("Waiting", "Ready", "Processing", "Failed", "Done")
                .map(label -> {
                    String status = label.toUpperCase(Locale.ROOT);
                    String stored =
                            Map.of("READY", words.ready(), "DONE", words.done()).getOrDefault(status, status);
                    long count = state.map(known -> known.depth().get(stored)).orElse(0L);
                    return new Depth(
                            label,
                            Views.count(count, ScanRepository.CAP),
                            section.isPresent() ? link : link + "&status=" + status,
                            count == 0,
                            count > 0 && status.equals("FAILED"));
                })
                .toList();
        List<Limits> listeners = nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.queues().get(name)))
                .toList();
        return new QueueLine(
                name,
                link,
                paused,
                listeners.isEmpty(),
                listeners.stream().flatMap(OverviewPages::inWords).collect(Collectors.toCollection(TreeSet::new)),
                depths,
                state.map(QueueState::oldestDue)
                        .filter(age -> age.toSeconds() > 0)
                        .orElse(null),
                Chart.of(activity));
    }

    private static Stream<String> inWords(Limits limits) {
        return Stream.of(
                        Stream.ofNullable(limits.rateLimit()),
                        Stream.ofNullable(limits.globalConcurrency()).map(count -> count + " at once"),
                        Stream.ofNullable(limits.partitionRateLimit()).map(rate -> rate + " per partition"),
                        Stream.ofNullable(limits.partitionConcurrency()).map(count -> count + " at once per partition"))
                .flatMap(each -> each)
                .map(limit -> "at most " + limit);
    }
}
