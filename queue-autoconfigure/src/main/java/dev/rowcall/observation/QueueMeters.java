package dev.rowcall.observation;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.inspect.QueueState;
import dev.rowcall.store.queue.ScanRepository;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** One queue's meters. Depth and age are the cluster's, the same on every node; the rest are this node's. */
final class QueueMeters {

    private static final Map<String, String> COUNTS = Map.of(
            "rowcall.due",
            "Rows that could start now: due, and neither paused nor behind an open circuit",
            "rowcall.circuits.open",
            "Open circuits: one for each partition, and one for the jobs with none",
            "rowcall.keys.held",
            "Order keys whose jobs wait behind a FAILED one",
            "rowcall.signals.untaken",
            "Signals that could not be read, or whose job has ended without them");

    private final Timer wait;
    private final Timer run;
    private final DistributionSummary claimSize;
    private final Counter recoveries;
    private final Counter done;
    private final Counter retried;
    private final Counter failed;
    private final Counter released;
    private final Counter cancelled;

    QueueMeters(MeterRegistry registry, String queue, Engine engine, AllQueues statistics) {
        Tags tags = Tags.of("queue", queue);
        for (String status : statistics.tables().of(queue).statuses().all()) {
            Gauge.builder(
                            "rowcall.depth",
                            () -> read(statistics, queue, state -> state.depth().getOrDefault(status, 0L)))
                    .description("Rows in a status, counted up to " + ScanRepository.CAP)
                    .tags(tags.and("status", status))
                    .register(registry);
        }
        TimeGauge.builder(
                        "rowcall.oldest.due",
                        () -> read(statistics, queue, state -> state.oldestDue().toMillis()),
                        TimeUnit.MILLISECONDS)
                .description("How long the oldest due row has waited")
                .tags(tags)
                .register(registry);
        Gauge.builder("rowcall.paused", () -> read(statistics, queue, state -> state.paused() ? 1 : 0))
                .description("1 while the queue is paused")
                .tags(tags)
                .register(registry);
        COUNTS.forEach((name, description) -> Gauge.builder(
                        name, () -> read(statistics, queue, state -> state.count(name)))
                .description(description)
                .tags(tags)
                .register(registry));
        Gauge.builder("rowcall.running", () -> engine.running(queue))
                .description("Handlers that are running on this node")
                .tags(tags)
                .register(registry);
        wait = Timer.builder("rowcall.wait")
                .description("From when a row was due to when its handler started")
                .tags(tags)
                .register(registry);
        run = Timer.builder("rowcall.run")
                .description("How long handlers ran")
                .tags(tags)
                .register(registry);
        claimSize = DistributionSummary.builder("rowcall.claim.size")
                .description("Rows per claim")
                .tags(tags)
                .register(registry);
        recoveries = Counter.builder("rowcall.recoveries")
                .description("Rows that this node took over from a lost lease")
                .tags(tags)
                .register(registry);
        Function<String, Counter> outcome = name -> Counter.builder("rowcall.outcomes")
                .description("Committed outcomes")
                .tags(tags.and("outcome", name))
                .register(registry);
        done = outcome.apply("done");
        retried = outcome.apply("retried");
        failed = outcome.apply("failed");
        released = outcome.apply("released");
        cancelled = outcome.apply("cancelled");
    }

    void claimed(int rows) {
        claimSize.record(rows);
    }

    void ran(long waitNanos, long runNanos) {
        wait.record(Math.max(0, waitNanos), TimeUnit.NANOSECONDS);
        run.record(runNanos, TimeUnit.NANOSECONDS);
    }

    void recovered(int rows) {
        recoveries.increment(rows);
    }

    void settled(Outcome outcome, int rows) {
        if (outcome instanceof Outcome.Retry) {
            retried.increment(rows);
        } else if (outcome instanceof Outcome.Failed) {
            failed.increment(rows);
        } else if (outcome instanceof Outcome.Released || outcome instanceof Outcome.Parked) {
            released.increment(rows);
        } else if (outcome instanceof Outcome.Cancelled) {
            cancelled.increment(rows);
        } else {
            done.increment(rows);
        }
    }

    /** NaN while the database does not answer, and zero for a queue whose last row is gone. */
    private static double read(AllQueues statistics, String queue, ToLongFunction<QueueState> value) {
        return statistics
                .read()
                .map(states -> states.containsKey(queue) ? (double) value.applyAsLong(states.get(queue)) : 0.0)
                .orElse(Double.NaN);
    }
}
