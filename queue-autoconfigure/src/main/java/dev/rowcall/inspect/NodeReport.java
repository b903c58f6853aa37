package dev.rowcall.inspect;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.QueueDefinition;
import dev.rowcall.task.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What this node is doing and what it sees, as the health component and the endpoint show it. */
public final class NodeReport {

    /** A detail that is shown while it has something to say. */
    public record Remark(String name, Supplier<Optional<String>> text) {}

    private final Engine engine;
    private final QueueStatistics statistics;
    private final List<Remark> remarks;

    public NodeReport(Engine engine, QueueStatistics statistics, List<Remark> remarks) {
        this.remarks = remarks;
        this.engine = engine;
        this.statistics = statistics;
    }

    public boolean isRunning() {
        return engine.isRunning();
    }

    /** What keeps the engine from working. A backlog is not among them. */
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
        statistics.read().ifPresent(queues -> {
            Map<String, Object> described = new LinkedHashMap<>();
            queues.forEach((name, state) -> described.put(name, describe(name, state)));
            details.put("queues", described);
        });
        return details;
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
