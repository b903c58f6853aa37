package dev.rowcall.console;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.inspect.Activity;
import dev.rowcall.inspect.Aged;
import dev.rowcall.inspect.Cluster;
import dev.rowcall.inspect.Diagnostics;
import dev.rowcall.inspect.LiveNode;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.settings.Limits;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.store.queue.ScanRepository;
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
import org.springframework.web.servlet.function.ServerResponse;

/** All queues and nodes. */
public final class OverviewPages implements ConsoleSection {

    private static final List<String> COLUMNS = List.of("Waiting", "Later", "Due", "Processing", "Failed", "Done");

    record QueueLine(
            String name,
            String link,
            boolean paused,
            boolean broken,
            boolean unheard,
            Set<String> limits,
            List<Depth> depths,
            @Nullable Duration oldestDue,
            Chart chart) {}

    record Depth(String label, String count, String link, boolean zero, boolean alarming) {}

    record NodeLine(String name, Instant startedAt, String queues, boolean polling) {}

    private final QueuePages queues;
    private final QueueStatistics statistics;
    private final Diagnostics diagnostics;

    private final Duration oldTransaction;

    public OverviewPages(
            JobQueue jobs,
            JobAdmin admin,
            QueueStatistics statistics,
            Diagnostics diagnostics,
            Duration oldTransaction) {
        this.queues = new QueuePages(jobs, admin, diagnostics);
        this.statistics = statistics;
        this.diagnostics = diagnostics;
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
        queues.addRoutes(console);
    }

    ServerResponse show(ConsoleRequest request) {
        Optional<Aged<Map<String, Diagnostics.Counts>>> counted = diagnostics.counts();
        Optional<Map<String, Diagnostics.Counts>> states = counted.map(Aged::value);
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
                        "counting",
                        states.isEmpty(),
                        "countedAgo",
                        Views.ifOld(counted),
                        "oldTransaction",
                        cluster.oldestTransaction().filter(age -> age.compareTo(oldTransaction) > 0),
                        "deafNodes",
                        nodes.stream()
                                .filter(node -> isDeaf(node, cluster.at()))
                                .toList(),
                        "chart",
                        Chart.of(Activity.sum(activity.values())),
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
                                .toList()));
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
            Optional<Diagnostics.Counts> counts,
            List<LiveNode> nodes,
            boolean paused,
            Activity activity) {
        List<Limits> listeners = nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.queues().get(name)))
                .toList();
        return new QueueLine(
                name,
                QueuePages.link(name),
                paused,
                counts.filter(known -> known.state().count("rowcall.circuits.open") > 0)
                        .isPresent(),
                listeners.isEmpty(),
                listeners.stream()
                        .flatMap(limits -> LimitsForm.inWords(limits).stream())
                        .collect(Collectors.toCollection(TreeSet::new)),
                depths(name, section, counts),
                counts.map(known -> known.state().oldestDue())
                        .filter(age -> age.toSeconds() > 0)
                        .orElse(null),
                Chart.of(activity));
    }

    /** A count that is not known is a question mark. */
    private List<Depth> depths(String queue, Optional<String> section, Optional<Diagnostics.Counts> counts) {
        QueueTable.Statuses words = statistics.queueTables().of(queue).statuses();
        return COLUMNS.stream()
                .map(label -> {
                    String status = Set.of("Due", "Later").contains(label) ? "READY" : label.toUpperCase(Locale.ROOT);
                    String stored = words.wordFor(status);
                    long all = counts.map(known -> known.state().depth().get(stored))
                            .orElse(0L);
                    long later =
                            Math.min(all, counts.map(Diagnostics.Counts::notDue).orElse(0L));
                    long count = Map.of("Due", all - later, "Later", later).getOrDefault(label, all);
                    boolean capped = all >= ScanRepository.CAP;
                    return new Depth(
                            label,
                            counts.isEmpty() ? "?" : Views.count(count, capped ? 0 : Long.MAX_VALUE),
                            section.orElse("/jobs?" + JobQuery.of(queue, label.toUpperCase(Locale.ROOT))),
                            count == 0,
                            count > 0 && status.equals("FAILED"));
                })
                .toList();
    }
}
