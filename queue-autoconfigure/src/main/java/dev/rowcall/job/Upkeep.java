package dev.rowcall.job;

import dev.rowcall.engine.Engine;
import dev.rowcall.job.store.DetailsRepository;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.job.store.TodoRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.LeaseRepository;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One database's background work, apart from the engine's. Features add to it as they are built. The main database looks for
 * work by itself. For any other, its server calls {@link #look} and {@link #takeTurn}.
 */
public final class Upkeep {

    /** How far ahead a look goes, at least. */
    public static final Duration HORIZON = Duration.ofSeconds(10);

    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);

    /** Each of the rows is a table, perhaps with a condition, in which a parameter stands for the horizon in milliseconds. */
    private record Watch(Supplier<List<String>> rows, Runnable wake) {}

    private final Database database;
    private final DedicatedConnection connection;
    private final Engine engine;
    private final List<Task> tasks = new ArrayList<>();
    private final List<Task> onRequest = new ArrayList<>();
    private final List<Task> inTurns = new ArrayList<>();
    private final List<TodoList> todoLists = new ArrayList<>();
    private final List<Watch> watches = new CopyOnWriteArrayList<>();
    private final List<Predicate<Transaction>> purges = new ArrayList<>();

    public Upkeep(Database database, DedicatedConnection connection, Engine engine, QueueTables tables) {
        this.database = database;
        this.connection = connection;
        this.engine = engine;
        if (engine.database().main()) {
            onWorkers(new Task("table-watch", this::lookAtMain));
            return;
        }
        watch(() -> List.of(LeaseRepository.ANY), () -> engine.search(Engine.Search.EXPIRED_LEASES));
        for (QueueTable table : tables.all()) {
            watch(() -> List.of(table.claimedRows()), () -> engine.search(Engine.Search.ORPHANS));
            watch(
                    () -> {
                        List<String> queues = engine.queues().keySet().stream()
                                .filter(queue -> tables.of(queue).equals(table))
                                .sorted()
                                .toList();
                        return queues.isEmpty()
                                ? List.of()
                                : table.rowsDueSoon(database.dialect().family(), queues);
                    },
                    () -> engine.search(Engine.Search.DUE_ROWS));
        }
    }

    /** The test kit does the upkeep itself, and must not race with a task that does. */
    public void start(boolean underTest) {
        Scheduler scheduler = engine.scheduler();
        onRequest.forEach(scheduler::add);
        if (!underTest) {
            tasks.forEach(engine.database().main() ? scheduler::start : scheduler::add);
        }
    }

    public void stop() {
        Stream.concat(onRequest.stream(), tasks.stream()).forEach(task -> task.stop(Duration.ofMillis(500)));
    }

    /** For a task that changes nothing, and runs when it is woken. */
    public void onRequest(Task task) {
        onRequest.add(task);
    }

    public void onAllNodes(Task task) {
        tasks.add(task);
    }

    public void onWorkers(Task task) {
        if (engine.settings().worker() && !tasks.contains(task)) {
            tasks.add(task);
        }
    }

    /** For a task that must run now and then, even if nothing wakes it. Its pause is a {@link Jobs#idlePause}. */
    public void nowAndThen(Task task) {
        onWorkers(task);
        inTurns.add(task);
    }

    /**
     * Has working nodes run the task every few seconds, but only while there are such rows. So a node that has none of them
     * sends one small query now and then, and no more.
     *
     * @param rows see {@link Watch}
     */
    public void whileAny(String rows, Task task) {
        watch(() -> List.of(rows), task::wake);
        onWorkers(task);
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

    /** Asks in one query whether anything is to be done within this time, and wakes the tasks that it is for. */
    public void look(Duration horizon) {
        engine.searching();
        wakeThoseWithRows(rows -> connection.atAGlance(tx -> new DetailsRepository(tx).withRows(rows, horizon)));
    }

    /** Wakes the tasks that run {@linkplain #nowAndThen now and then}. */
    public void takeTurn() {
        inTurns.forEach(Task::wake);
    }

    /** For the test kit. Returns whether there was anything to do. */
    public boolean doTodosInCallersTransaction() {
        return todoLists.stream().anyMatch(TodoList::runInCallersTransaction);
    }

    List<Predicate<Transaction>> purges() {
        return purges;
    }

    private void watch(Supplier<List<String>> rows, Runnable wake) {
        watches.add(new Watch(rows, wake));
    }

    private Duration lookAtMain() {
        try {
            wakeThoseWithRows(
                    rows -> database.inEngineTransaction(tx -> new DetailsRepository(tx).withRows(rows, HORIZON)));
            return BETWEEN_LOOKS;
        } catch (RuntimeException error) {
            // A table that cannot be read is to stop only its own task. In an outage, each would only fail too.
            if (!database.dialect().isOutage(error)) {
                watches.forEach(watch -> watch.wake().run());
            }
            throw error;
        }
    }

    private void wakeThoseWithRows(Function<List<String>, Set<String>> query) {
        Map<Watch, List<String>> asked = new LinkedHashMap<>();
        watches.forEach(watch -> asked.put(watch, watch.rows().get()));
        Set<String> found = query.apply(
                asked.values().stream().flatMap(List::stream).distinct().toList());
        asked.forEach((watch, rows) -> {
            if (rows.stream().anyMatch(found::contains)) {
                watch.wake().run();
            }
        });
    }
}
