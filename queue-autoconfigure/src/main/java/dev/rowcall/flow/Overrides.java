package dev.rowcall.flow;

import dev.rowcall.settings.Limits;
import dev.rowcall.store.Database;
import dev.rowcall.store.OverrideRepository;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What operators have set in place of the properties. A claim reads what is set for its partitions. What is set for whole queues,
 * a task reads while there is any, so that a plain claim has nothing to ask.
 */
public final class Overrides {

    /** In place of a partition, it stands for the queue itself. */
    public static final String WHOLE_QUEUE = "";

    public static final String PAUSED = "paused";

    private static final Duration WHILE_ANY = Duration.ofSeconds(1);

    private final Database database;
    private final Task task = new Task("overrides", this::runOnce);
    private volatile @Nullable Map<String, Map<String, String>> ofQueues;

    Overrides(Database database) {
        this.database = database;
    }

    /** Takes the place of all limits that were set before. */
    public void setLimits(String queue, String partition, Limits limits) {
        Map<String, String> settings = limits.asSettings();
        database.write(tx -> {
            for (String name : Limits.SETTINGS) {
                String value = settings.get(name);
                if (value == null) {
                    new OverrideRepository(tx).remove(queue, partition, name);
                } else {
                    new OverrideRepository(tx).set(queue, partition, name, value);
                }
            }
            tx.afterCommit(task::wake);
            return true;
        });
    }

    public Limits limits(String queue, String partition) {
        return Limits.NONE.overriddenBy(stored(queue, partition));
    }

    /** Returns whether that changed anything. */
    public boolean setPaused(String queue, String partition, boolean paused) {
        return database.write(tx -> paused
                ? new OverrideRepository(tx).add(queue, partition, PAUSED)
                : new OverrideRepository(tx).remove(queue, partition, PAUSED));
    }

    public boolean isPaused(String queue, String partition) {
        return stored(queue, partition).containsKey(PAUSED);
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
        Map<String, Map<String, String>> known = ofQueues;
        return known == null ? configured : configured.overriddenBy(known.getOrDefault(queue, Map.of()));
    }

    private synchronized Duration runOnce() {
        Map<String, Map<String, String>> read =
                database.inEngineTransaction(tx -> new OverrideRepository(tx).ofQueues());
        ofQueues = read;
        return read.isEmpty() ? Task.UNTIL_WOKEN : WHILE_ANY;
    }

    private Map<String, String> stored(String queue, String partition) {
        return database.read(tx -> new OverrideRepository(tx).of(queue, List.of(partition)))
                .getOrDefault(partition, Map.of());
    }
}
