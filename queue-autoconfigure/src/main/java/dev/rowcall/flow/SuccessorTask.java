package dev.rowcall.flow;

import dev.rowcall.engine.Task;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Lets the jobs go that wait for order keys, or for groups. This happens after their predecessor's commit and not inside
 * it, where a handler's isolation might hide them. The node that ended that job does it at once; a sweep by every node
 * covers one that died in between.
 *
 * @param <T> names one key or group
 */
final class SuccessorTask<T> {
    static final int PER_ROUND = 1_000;

    private static final Duration WHILE_LOCKED = Duration.ofMillis(50);
    private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(5);
    private static final int PAUSE_PER_COST = 20;

    /** What jobs can wait for. Neither method waits for a lock; each returns what another transaction holds. */
    interface Waits<T> {
        List<T> release(Tx tx, List<T> some);

        /** Releases one page of all that there are. */
        Page<T> sweep(Tx tx, long afterId);
    }

    /** The next page begins after the id, which is 0 at the end. */
    record Page<T>(List<T> held, long lastId) {}

    private final Database database;
    private final Waits<T> waits;
    private final boolean sweeps;
    private final Set<T> pending = ConcurrentHashMap.newKeySet();
    private final Task task;
    private long nextSweep = System.nanoTime();
    private long sweptTo;

    SuccessorTask(String name, Database database, Waits<T> waits, boolean sweeps) {
        this.database = database;
        this.waits = waits;
        this.sweeps = sweeps;
        this.task = new Task(name, this::runOnce);
    }

    Task task() {
        return task;
    }

    void lookAt(T ended) {
        pending.add(ended);
        task.wake();
    }

    void sweepEverything() {
        pending.clear();
        do {
            database.write(this::sweepPage);
        } while (sweptTo != 0);
    }

    private Duration runOnce() {
        List<T> all = List.copyOf(pending);
        all.forEach(pending::remove);
        try {
            for (int from = 0; from < all.size(); from += PER_ROUND) {
                List<T> some = all.subList(from, Math.min(all.size(), from + PER_ROUND));
                pending.addAll(database.inEngineTransaction(tx -> waits.release(tx, some)));
            }
        } catch (RuntimeException error) {
            pending.addAll(all);
            throw error;
        }
        if (sweeps && nextSweep - System.nanoTime() <= 0) {
            sweep();
        }
        if (!pending.isEmpty()) {
            return WHILE_LOCKED;
        }
        return sweeps ? Duration.ofNanos(nextSweep - System.nanoTime()) : Task.UNTIL_WOKEN;
    }

    /** One page at a time, with pauses that keep a sweep of millions a small share of the database's time. */
    private void sweep() {
        long start = System.nanoTime();
        boolean more = database.inEngineTransaction(this::sweepPage);
        long end = System.nanoTime();
        nextSweep = end + Math.min(more ? (end - start) * PAUSE_PER_COST : Long.MAX_VALUE, BETWEEN_SWEEPS.toNanos());
    }

    private boolean sweepPage(Tx tx) {
        Page<T> page = waits.sweep(tx, sweptTo);
        pending.addAll(page.held());
        sweptTo = page.lastId();
        return sweptTo != 0;
    }
}
