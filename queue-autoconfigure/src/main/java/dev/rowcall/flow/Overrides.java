package dev.rowcall.flow;

import dev.rowcall.settings.Limits;
import dev.rowcall.store.Database;
import dev.rowcall.store.Gate;
import dev.rowcall.store.GateRepository;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What operators have set in place of the properties. A claim reads what is set for its partitions. What is set for whole queues,
 * a task reads while there is any, so that a plain claim has nothing to ask.
 */
public final class Overrides {

    private static final Duration WHILE_ANY = Duration.ofSeconds(1);

    private final Database database;
    private final Task task = new Task("overrides", this::runOnce);
    private volatile @Nullable Map<String, Gate> ofQueues;

    Overrides(Database database) {
        this.database = database;
    }

    /** Takes the place of all limits that were set before. */
    public void setLimits(String queue, @Nullable String partition, Limits limits) {
        database.write(tx -> {
            tx.afterCommit(task::wake);
            return new GateRepository(tx).setLimits(queue, partition, limits);
        });
    }

    public Limits limits(String queue, @Nullable String partition) {
        return database.read(tx -> new GateRepository(tx).find(queue, partition))
                .limits();
    }

    public boolean setPaused(String queue, String partition, boolean paused) {
        return database.write(tx -> new GateRepository(tx).setPaused(queue, partition, paused));
    }

    public boolean isPaused(String queue, String partition) {
        return database.read(tx -> new GateRepository(tx).find(queue, partition))
                .paused();
    }

    Task task() {
        return task;
    }

    /** Comes before a claim, so that a node that has just started does not break a limit. */
    void loadOnce() {
        if (ofQueues == null) {
            runOnce();
        }
    }

    /** As this node last read them. */
    Limits applyTo(String queue, Limits configured) {
        Map<String, Gate> known = ofQueues;
        return known == null
                ? configured
                : configured.overriddenBy(known.getOrDefault(queue, Gate.OPEN).limits());
    }

    private synchronized Duration runOnce() {
        Map<String, Gate> read = database.inEngineTransaction(tx -> new GateRepository(tx).ofQueues());
        ofQueues = read;
        return read.isEmpty() ? Task.UNTIL_WOKEN : WHILE_ANY;
    }
}
