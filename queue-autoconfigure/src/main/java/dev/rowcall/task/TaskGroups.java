package dev.rowcall.task;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs the tasks of many databases, each a group, on a number of threads that grows with their servers alone. A group
 * that hangs takes only some of its server's threads, and none of another's.
 */
public final class TaskGroups {

    private final ThreadScheduler root = new ThreadScheduler();
    private final Executor clocks = new Throttle(root::execute, 1);

    /** For a server's own tasks, which never wait for a thread. */
    public Scheduler root() {
        return root;
    }

    /** Returns what makes the scheduler of each group on a new server, from the words that follow a task's name in the log. */
    public Function<String, Scheduler> newServer() {
        Map<TaskKind, Executor> ofServer = byKind(kind -> new Throttle(root::execute, kind.threadsPerServer));
        return label -> new Group(
                label, byKind(kind -> new Throttle(Objects.requireNonNull(ofServer.get(kind)), kind.threadsPerGroup)));
    }

    private static Map<TaskKind, Executor> byKind(Function<TaskKind, Executor> threads) {
        Map<TaskKind, Executor> all = new EnumMap<>(TaskKind.class);
        Stream.of(TaskKind.values()).forEach(kind -> all.put(kind, threads.apply(kind)));
        return all;
    }

    /** One task of the root keeps its time, so that the timer's work does not grow with all tasks of all groups. */
    private final class Group extends Scheduler {

        private final String label;
        private final Map<TaskKind, Executor> threads;
        private final Task clock = new Task("clock", this::offerWhatIsDue).on(clocks);

        Group(String label, Map<TaskKind, Executor> threads) {
            super(root.ticker());
            this.label = label;
            this.threads = threads;
        }

        @Override
        void adopt(Task task) {
            task.on(Objects.requireNonNull(threads.get(task.kind()))).labelled(label);
        }

        @Override
        void open() {
            root.add(clock);
        }

        @Override
        void plan(Task task) {
            long due = task.offerTo(clocks);
            if (due != Task.NEVER) {
                clock.runWithin(Duration.ofNanos(due - ticker().nanos()));
            }
        }

        @Override
        void close() {
            clock.stop(Duration.ZERO);
        }

        private Duration offerWhatIsDue() {
            return Duration.ofNanos(offerAllTo(clocks) - ticker().nanos());
        }
    }
}
