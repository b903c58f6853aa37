package dev.rowcall.observation;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.inspect.QueueState;
import dev.rowcall.job.Databases;
import dev.rowcall.task.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each queue its meters: at once if it has a listener here, and otherwise when a scrape finds its rows. */
public final class RowcallMetrics implements MeterBinder {

    private final Databases databases;
    private final Engine engine;
    private final AllQueues statistics;

    public RowcallMetrics(Databases databases, AllQueues statistics) {
        this.databases = databases;
        this.engine = databases.main().engine();
        this.statistics = statistics;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Binding binding = new Binding(registry);
        databases.observe(binding);
        engine.queues().keySet().forEach(binding::registered);
        Gauge.builder("rowcall.problems", binding::countProblems)
                .description("What keeps this node from working; above 0 while its health is DOWN")
                .register(registry);
        Gauge.builder("rowcall.databases", () -> databases.names().size())
                .description("The main database and those that are registered")
                .register(registry);
        Gauge.builder("rowcall.databases.down", () -> databases.problems().size())
                .description("Registered databases that have a problem. The health details name them")
                .register(registry);
        Gauge.builder("rowcall.queues", binding::countQueues)
                .description("Queues that have rows, or a listener on this node")
                .register(registry);
    }

    private final class Binding implements EngineObserver {

        private final MeterRegistry registry;
        private final Map<String, QueueMeters> queues = new ConcurrentHashMap<>();

        Binding(MeterRegistry registry) {
            this.registry = registry;
        }

        @Override
        public void registered(String queue) {
            meters(queue);
        }

        @Override
        public void claimed(String queue, int rows) {
            meters(queue).claimed(rows);
        }

        @Override
        public void ran(String queue, long waitNanos, long runNanos) {
            meters(queue).ran(waitNanos, runNanos);
        }

        @Override
        public void settled(String queue, Outcome outcome, int rows) {
            meters(queue).settled(outcome, rows);
        }

        @Override
        public void recovered(String queue, int rows) {
            meters(queue).recovered(rows);
        }

        /** A task gets its meter when it first has a problem, so that healthy queues add none. */
        int countProblems() {
            List<Problem> problems = engine.problems();
            problems.stream()
                    .map(Problem::task)
                    .forEach(task -> Gauge.builder("rowcall.task.problem", () -> hasProblem(task) ? 1 : 0)
                            .description("1 while the task is failing or late. The health details have the cause")
                            .tag("task", task)
                            .register(registry));
            return problems.size();
        }

        double countQueues() {
            Optional<Map<String, QueueState>> states = statistics.read();
            states.ifPresent(found -> found.keySet().forEach(this::meters));
            return states.map(found -> (double) found.size()).orElse(Double.NaN);
        }

        private boolean hasProblem(String task) {
            return engine.problems().stream().anyMatch(problem -> problem.task().equals(task));
        }

        private QueueMeters meters(String queue) {
            QueueMeters known = queues.get(queue);
            return known != null
                    ? known
                    : queues.computeIfAbsent(queue, name -> new QueueMeters(registry, name, engine, statistics));
        }
    }
}
