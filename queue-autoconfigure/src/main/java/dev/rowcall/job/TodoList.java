package dev.rowcall.job;

import dev.rowcall.job.store.TodoRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Work of one kind that must follow a commit, such as letting a job go that waited for another. A row for it is written in the
 * transaction that causes it, so no crash can come between the two. Each kind has a task of its own, so that none can stop another.
 */
public final class TodoList {

    private static final int PAGE = 1_000;
    private static final Duration WHILE_LOCKED = Duration.ofMillis(50);

    /** It may be given a subject that needs nothing done. */
    @FunctionalInterface
    public interface Work {

        /** Waits for no lock, and returns the subjects that it must come back to. */
        Collection<?> doAll(Transaction tx, Set<String> subjects);
    }

    private record Page(int taken, int left) {}

    private final Database database;
    private final String kind;
    private final Work work;
    private final Task task;

    TodoList(Database database, String kind, String taskName, Work work) {
        this.database = database;
        this.kind = kind;
        this.work = work;
        this.task = new Task(taskName, this::runOnce);
    }

    public static List<Long> ids(Set<String> subjects) {
        return subjects.stream().map(Long::valueOf).toList();
    }

    public Task task() {
        return task;
    }

    public void add(Transaction tx, Collection<?> subjects) {
        if (!subjects.isEmpty()) {
            new TodoRepository(tx, kind).add(subjects);
            tx.afterCommit(task::wake);
        }
    }

    /** For a caller that does their work itself. */
    public void remove(Transaction tx, Collection<String> subjects) {
        if (!subjects.isEmpty()) {
            new TodoRepository(tx, kind).remove(subjects);
        }
    }

    /** For the test kit: does a page on this thread, and in its transaction. Returns whether there was any. */
    boolean runInCallersTransaction() {
        return database.write(this::doPage).taken() > 0;
    }

    private Duration runOnce() {
        Page page = database.inEngineTransaction(this::doPage);
        return page.taken() == PAGE && page.left() < PAGE
                ? Duration.ZERO
                : page.left() > 0 ? WHILE_LOCKED : Task.UNTIL_WOKEN;
    }

    /** What must wait goes to the end of the list. */
    private Page doPage(Transaction tx) {
        TodoRepository rows = new TodoRepository(tx, kind);
        List<String> due = rows.takeDue(PAGE);
        Collection<?> left = work.doAll(tx, new HashSet<>(due));
        rows.add(left);
        return new Page(due.size(), left.size());
    }
}
