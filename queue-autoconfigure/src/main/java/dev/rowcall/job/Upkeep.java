package dev.rowcall.job;

import dev.rowcall.job.store.DetailsRepository;
import dev.rowcall.job.store.TodoRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** One database's background work, apart from the engine's. Features add to it as they are built. */
public final class Upkeep {

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);

    private final Database database;
    private final boolean worker;
    private final List<Task> tasks = new ArrayList<>();
    private final List<TodoList> todoLists = new ArrayList<>();
    private final Map<Task, String> watched = new LinkedHashMap<>();
    private final List<Predicate<Transaction>> purges = new ArrayList<>();

    public Upkeep(Database database, boolean worker) {
        this.database = database;
        this.worker = worker;
        onWorkers(new Task("table-watch", this::wakeThoseWithRows));
    }

    public List<Task> tasks() {
        return List.copyOf(tasks);
    }

    public void onAllNodes(Task task) {
        tasks.add(task);
    }

    public void onWorkers(Task task) {
        if (worker) {
            tasks.add(task);
        }
    }

    /**
     * Has working nodes run the task every few seconds, but only while there are such rows. So a node that has none of them sends one
     * small query now and then, and no more.
     *
     * @param rows a table, perhaps with a condition
     */
    public void whileAny(String rows, Task task) {
        watched.put(task, rows);
        if (!tasks.contains(task)) {
            onWorkers(task);
        }
    }

    /** Any node sees to the rows that it adds, and working nodes to those that others have left. */
    public TodoList todoList(String kind, String taskName, TodoList.Work work) {
        TodoList list = new TodoList(database, kind, taskName, work);
        todoLists.add(list);
        onAllNodes(list.task());
        whileAny(TodoRepository.dueSoon(kind), list.task());
        return list;
    }

    /** Has the purge delete a batch of something. It returns whether there may be more. */
    public void purge(Predicate<Transaction> deleteBatch) {
        purges.add(deleteBatch);
    }

    /** For the test kit. Returns whether there was anything to do. */
    public boolean doTodosInCallersTransaction() {
        return todoLists.stream().anyMatch(TodoList::runInCallersTransaction);
    }

    List<Predicate<Transaction>> purges() {
        return purges;
    }

    private Duration wakeThoseWithRows() {
        try {
            Set<String> found = database.inEngineTransaction(
                    tx -> new DetailsRepository(tx).withRows(List.copyOf(watched.values())));
            watched.keySet().stream()
                    .filter(task -> found.contains(watched.get(task)))
                    .forEach(Task::wake);
            return BETWEEN_LOOKS;
        } catch (RuntimeException error) {
            // A table that cannot be read is to stop only its own task. In an outage, each would only fail too.
            if (!database.dialect().isOutage(error)) {
                watched.keySet().forEach(Task::wake);
            }
            throw error;
        }
    }
}
