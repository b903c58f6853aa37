package dev.rowcall.flow;

import dev.rowcall.engine.port.Links;
import dev.rowcall.store.Database;
import dev.rowcall.store.SuccessorRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.Function;

/**
 * Works off the notes that jobs of order keys, or of groups, have ended.
 *
 * <p>It also sweeps all keys or groups, for ends that left no note: those of a node of the first release, or of someone's own
 * SQL. The nodes take turns at one page an interval, however many there are.
 */
final class SuccessorTask {

    private static final int PAGE = 1_000;
    private static final Duration WHILE_LOCKED = Duration.ofMillis(50);
    private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(4);

    /** Lets go what waits for these keys or groups. It waits for no lock, and returns those that another transaction holds. */
    @FunctionalInterface
    interface Promotion {
        List<Links> promote(Transaction tx, List<Links> ended);
    }

    /** Where the next page of notes begins, or 0 after the last, and whether this one had any that must wait. */
    private record Page(long lastId, boolean anyHeld) {}

    private final Database database;
    private final SuccessorRepository.Kind kind;
    private final Promotion promotion;
    private final Task task;
    private final Task sweep;

    SuccessorTask(String name, Database database, SuccessorRepository.Kind kind, Promotion promotion) {
        this.database = database;
        this.kind = kind;
        this.promotion = promotion;
        this.task = new Task(name, () -> runOnce(database::inEngineTransaction));
        this.sweep = new Task(name + "-sweep", this::sweepOnce);
    }

    Task task() {
        return task;
    }

    Task sweep() {
        return sweep;
    }

    void note(Transaction tx, List<Links> ended) {
        if (!ended.isEmpty()) {
            new SuccessorRepository(tx, kind).note(ended);
            tx.afterCommit(task::wake);
        }
    }

    /** Works off all notes on this thread, and in its transaction. Returns whether there were any. */
    boolean runInCallersTransaction() {
        boolean any = database.write(
                tx -> !new SuccessorRepository(tx, kind).lockNotes(0, 1).isEmpty());
        runOnce(database::write);
        return any;
    }

    private Duration runOnce(Function<Function<Transaction, Page>, Page> inTransaction) {
        boolean anyHeld = false;
        long lastId = 0;
        do {
            long afterId = lastId;
            Page page = inTransaction.apply(tx -> workOff(tx, afterId));
            anyHeld |= page.anyHeld();
            lastId = page.lastId();
        } while (lastId != 0);
        return anyHeld ? WHILE_LOCKED : Task.UNTIL_WOKEN;
    }

    private Page workOff(Transaction tx, long afterId) {
        NavigableMap<Long, Links> notes = new SuccessorRepository(tx, kind).lockNotes(afterId, PAGE);
        long lastId = notes.size() < PAGE ? 0 : notes.lastKey();
        Set<Links> held = Set.copyOf(
                promotion.promote(tx, notes.values().stream().distinct().toList()));
        notes.values().removeIf(held::contains);
        new SuccessorRepository(tx, kind).deleteNotes(notes.keySet());
        return new Page(lastId, !held.isEmpty());
    }

    private Duration sweepOnce() {
        database.inEngineTransaction(tx -> promotion.promote(
                tx,
                List.copyOf(new SuccessorRepository(tx, kind)
                        .takeSweepPage(BETWEEN_SWEEPS, PAGE)
                        .values())));
        return Task.UNTIL_WOKEN;
    }
}
