package dev.rowcall.inspect;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.task.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;

/** What this node is doing and what it sees, as the health component and the endpoint show it. */
public final class NodeReport {

    /** A detail that is shown while it has something to say. */
    public record Remark(String name, Supplier<Optional<String>> text) {}

    /** A server that is down may have a thousand. */
    private static final int MOST_DATABASES_NAMED = 100;

    private final Engine engine;
    private final AllQueues statistics;
    private final List<Remark> remarks;

    public NodeReport(Engine engine, AllQueues statistics, List<Remark> remarks) {
        this.remarks = remarks;
        this.engine = engine;
        this.statistics = statistics;
    }

    public boolean isRunning() {
        return engine.isRunning();
    }

    /** What keeps the engine from working. A backlog is not among them, and nor is a registered database that is down. */
    public List<String> problems() {
        return engine.problems().stream().map(Problem::description).toList();
    }

    public Map<String, Object> details() {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("node", engine.settings().node());
        details.put("worker", engine.settings().worker());
        List<String> problems = problems();
        if (!problems.isEmpty()) {
            details.put("problems", problems);
        }
        if (engine.settings().worker()) {
            details.put(
                    "notifications",
                    engine.channel().whyPolling().map(why -> "polling: " + why).orElse("listening"));
        }
        remarks.forEach(remark -> remark.text().get().ifPresent(text -> details.put(remark.name(), text)));
        if (hasSeveralDatabases()) {
            details.put("databases", databases());
        }
        statistics.read().ifPresent(queues -> details.put("queues", describe(queues)));
        return details;
    }

    public boolean hasSeveralDatabases() {
        return statistics.hasSeveralDatabases();
    }

    /** The queues of one database. */
    public Map<String, Object> details(String database) {
        Map<String, Object> details = new LinkedHashMap<>(Map.of("database", database));
        Optional.ofNullable(statistics.problems().get(database))
                .ifPresent(problems -> details.put("problems", problems));
        try {
            statistics.read(database).ifPresent(queues -> details.put("queues", describe(queues)));
        } catch (DataAccessException notOpen) {
            details.putIfAbsent("problems", List.of(String.valueOf(notOpen.getMessage())));
        }
        return details;
    }

    private Map<String, Object> databases() {
        SortedMap<String, List<String>> problems = statistics.problems();
        Map<String, Object> databases = new LinkedHashMap<>();
        databases.put("count", statistics.databases().size());
        databases.put("down", problems.size());
        if (!problems.isEmpty()) {
            Map<String, List<String>> named = new LinkedHashMap<>();
            problems.entrySet().stream()
                    .limit(MOST_DATABASES_NAMED)
                    .forEach(down -> named.put(down.getKey(), down.getValue()));
            databases.put("problems", named);
        }
        return databases;
    }

    private Map<String, Object> describe(Map<String, QueueState> queues) {
        Map<String, Object> described = new LinkedHashMap<>();
        queues.forEach((name, state) -> described.put(name, describe(name, state)));
        return described;
    }

    private Map<String, Object> describe(String name, QueueState state) {
        Map<String, Object> queue = new LinkedHashMap<>();
        queue.put("depth", state.depth());
        queue.put("oldestDueSeconds", (double) state.oldestDue().toMillis() / 1000);
        queue.put("paused", state.paused());
        QueueDefinition here = engine.settings().worker() ? engine.queues().get(name) : null;
        queue.put("concurrency", here == null ? 0 : here.settings().concurrency());
        queue.put("running", engine.running(name));
        return queue;
    }
}
