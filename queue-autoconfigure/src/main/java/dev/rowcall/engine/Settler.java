package dev.rowcall.engine;

import dev.rowcall.JobFailedEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Commits one queue's outcomes, many in a transaction, and keeps them until the database has taken them. */
final class Settler {

    /** How long an outcome that nobody waits for may wait for company. */
    private static final Duration LINGER = Duration.ofMillis(5);

    /** An outcome without the row's content, which may be large. */
    private record Entry(
            Lease lease,
            long lane,
            Position position,
            Outcome outcome,
            @Nullable Failure failure,
            @Nullable Runnable afterwards) {}

    private record Failure(long id, String queue, int attempts, Throwable cause) implements JobFailedEvent {}

    private record Group(Lease lease, Outcome outcome) {}

    private final QueueDefinition queue;
    private final Consumer<Hint> announcer;
    private final EngineObserver observer;
    private final Runnable onRoom;
    private final Task task;
    private final Queue<Entry> entries = new ConcurrentLinkedQueue<>();
    private final Queue<CompletableFuture<Boolean>> waiters = new ConcurrentLinkedQueue<>();
    private final AtomicInteger pending = new AtomicInteger();
    private final List<Entry> batch = new ArrayList<>();
    private final List<CompletableFuture<Boolean>> batchWaiters = new CopyOnWriteArrayList<>();
    private volatile boolean stopped;

    Settler(QueueDefinition queue, Consumer<Hint> announcer, EngineObserver observer, Runnable onRoom) {
        this.queue = queue;
        this.announcer = announcer;
        this.observer = observer;
        this.onRoom = onRoom;
        this.task = new Task("settle-" + queue.name(), this::runOnce);
    }

    Task task() {
        return task;
    }

    int pending() {
        return pending.get();
    }

    void add(Attempt attempt, Outcome outcome) {
        add(attempt, outcome, null);
    }

    /** Takes the attempt's first outcome and ignores any other. */
    void add(Attempt attempt, Outcome outcome, @Nullable Throwable cause) {

        Failure failure = outcome instanceof Outcome.Failed && cause != null
                ? new Failure(attempt.id(), queue.name(), attempt.attempt(), cause)
                : null;
        Entry entry = new Entry(
                attempt.lease(),
                attempt.row().lane(),
                attempt.row().position(),
                outcome,
                failure,
                attempt.row().content().afterSettlement());
        int waiting = attempt.settleWith(entry, entries) ? pending.incrementAndGet() : pending.get();
        task.runWithin(waiting >= queue.settings().batchSize() ? Duration.ZERO : LINGER);
    }

    /** Blocks until every outcome added before this call is committed, or the node has stopped. */
    void awaitCommit() {
        CompletableFuture<Boolean> committed = new CompletableFuture<>();
        waiters.add(committed);
        task.wake();
        if (!stopped) {
            committed.join();
        }
    }

    /** Commits what is pending if the database lets it. What it does not take is recovered when its lease ends. */
    void stop(Duration patience) {
        task.wake();
        Waiting.until(() -> pending() == 0, patience);
        task.stop(Duration.ofMillis(200));
        stopped = true;
        Stream.concat(batchWaiters.stream(), waiters.stream()).forEach(waiter -> waiter.complete(false));
    }

    Duration runOnce() {
        // Waiters first: each was added after its outcome, so that outcome is in this batch or an earlier one.
        drain(waiters, batchWaiters);
        drain(entries, batch);
        Map<Group, List<Entry>> groups = new LinkedHashMap<>();
        for (Entry entry : batch) {
            groups.computeIfAbsent(new Group(entry.lease(), entry.outcome()), group -> new ArrayList<>())
                    .add(entry);
        }
        List<List<Entry>> settled = split(groups.values());
        int[] applied = settled.isEmpty()
                ? new int[0]
                : queue.store().settle(settled.stream().map(Settler::settlement).toList());

        // The books first, in steps that need no memory. A report that is lost costs a hint or a count.
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i).lease().settled();
        }
        int count = batch.size();
        batch.clear();
        try {
            batchWaiters.forEach(waiter -> waiter.complete(true));
            batchWaiters.clear();
            for (int i = 0; i < applied.length; i++) {
                report(settled.get(i), applied[i]);
            }
        } finally {
            pending.addAndGet(-count);
            onRoom.run();
        }
        return Task.UNTIL_WOKEN;
    }

    /** A failure is settled alone, so that its event is published exactly when its own write took effect. */
    private static List<List<Entry>> split(Collection<List<Entry>> groups) {
        List<List<Entry>> split = new ArrayList<>();
        for (List<Entry> group : groups) {
            if (group.get(0).outcome() instanceof Outcome.Failed) {
                group.forEach(entry -> split.add(List.of(entry)));
            } else {
                split.add(group);
            }
        }
        return split;
    }

    private static Settlement settlement(List<Entry> group) {
        Entry first = group.get(0);
        return new Settlement(
                first.lease().id(),
                first.outcome(),
                group.stream().map(entry -> entry.position().id()).toList());
    }

    private void report(List<Entry> group, int applied) {
        for (Entry entry : group) {
            if (entry.afterwards() != null) {
                entry.afterwards().run();
            }
        }
        if (applied == 0) {
            return;
        }
        Entry first = group.get(0);
        if (first.outcome() instanceof Outcome.Retry retry) {
            announce(group, retry.delay());
        } else if (first.outcome() instanceof Outcome.Released released) {
            announce(group, released.delay());
        }
        observer.settled(queue.name(), first.outcome(), applied);
        Failure failure = first.failure();
        if (failure != null) {
            observer.failed(failure);
        }
    }

    private void announce(List<Entry> group, Duration dueIn) {
        group.stream()
                .collect(Collectors.toMap(Entry::lane, Entry::position, Position::min))
                .forEach((lane, from) -> announcer.accept(new Hint(queue.name(), lane, from, dueIn)));
    }

    /** Removes an element only once the list has it. */
    private static <T> void drain(Queue<T> from, List<T> to) {
        for (T next = from.peek(); next != null; next = from.peek()) {
            to.add(next);
            from.remove();
        }
    }
}
