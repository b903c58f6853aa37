package dev.rowcall.observation;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.inspect.Activity;
import dev.rowcall.inspect.LiveNode;
import dev.rowcall.inspect.store.NodeRepository;
import dev.rowcall.settings.Limits;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import tools.jackson.databind.json.JsonMapper;

/** Records that this node is alive, what it listens to, and how many rows it finished in each slot of time. In a registered database it does so only after it has finished some. */
public final class HeartbeatTask implements EngineObserver {
    private record Tally(LongAdder done, LongAdder failed) {}

    private final String id = UUID.randomUUID().toString();
    private final Database database;
    private final Engine engine;
    private final Function<String, Limits> limits;
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();
    private final Task task = new Task("heartbeat", this::runOnce);

    public HeartbeatTask(Database database, Engine engine, Function<String, Limits> limits) {
        this.database = database;
        this.engine = engine;
        this.limits = limits;
    }

    public Task task() {
        return task;
    }

    @Override
    public void settled(String queue, Outcome outcome, int rows) {
        boolean done = outcome instanceof Outcome.Done || outcome instanceof Outcome.Committed;
        if (done || outcome instanceof Outcome.Retry || outcome instanceof Outcome.Failed) {
            Tally tally = tallies.computeIfAbsent(queue, name -> new Tally(new LongAdder(), new LongAdder()));
            (done ? tally.done() : tally.failed()).add(rows);
            if (!engine.database().main()) {
                task.runWithin(Duration.ofMillis(Activity.SLOT_MILLIS));
            }
        }
    }

    /** Runs as each slot ends, by the database's clock, so that all nodes' counts line up. */
    private Duration runOnce() {
        long now = database.inEngineTransaction(tx -> {
            beat(tx);
            long millis = tx.now().toEpochMilli();
            storeActivity(tx, Math.round((double) millis / Activity.SLOT_MILLIS) - 1);
            return millis;
        });
        return engine.database().idlePause(Duration.ofMillis(Activity.SLOT_MILLIS + 1 - now % Activity.SLOT_MILLIS));
    }

    private void beat(Transaction tx) {
        Map<String, Limits> queues = new TreeMap<>();
        engine.queues().keySet().forEach(queue -> queues.put(queue, limits.apply(queue)));
        LiveNode.Report report = new LiveNode.Report(
                queues,
                engine.channel().isMeantToCarry(),
                engine.channel().whyPolling().orElse(null));
        new NodeRepository(tx)
                .report(id, engine.settings().node(), JsonMapper.shared().writeValueAsString(report));
    }

    private void storeActivity(Transaction tx, long slot) {
        List<NodeRepository.Count> counts = new ArrayList<>();
        tallies.forEach((queue, tally) -> {
            long done = tally.done().sumThenReset();
            long failed = tally.failed().sumThenReset();
            if (done + failed > 0) {
                counts.add(new NodeRepository.Count(queue, slot, done, failed));
            }
        });
        if (!counts.isEmpty()) {
            new NodeRepository(tx).addCounts(counts, slot - Activity.SLOTS);
        }
    }
}
