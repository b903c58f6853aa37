package dev.rowcall.engine;

import dev.rowcall.JobFailedEvent;
import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Position;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Problem;
import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Commits one queue's outcomes, many in a transaction, and keeps them until the database has taken them. The outcome of a row
 * that another transaction holds waits alone. One that the database refuses fails its row, and holds up no other.
 */
final class SettleTask {

    /** How long an outcome that nobody waits for may wait for company. */
    private static final Duration LINGER = Duration.ofMillis(5);

    private static final Duration WHILE_LOCKED = Duration.ofMillis(100);

    private static final Duration WHILE_REFUSED = Duration.ofSeconds(5);

    /** Successors can be claimed only once their transaction has committed. With this bound, claims overlap with the next one. */
    private static final int MOST_LINKED = 250;

    /** An outcome without the row's content, which may be large. */
    private static final class Entry {
        final Lease lease;
        final int attempt;
        final Lane lane;
        final Position position;
        Outcome outcome;

        @Nullable
        Failure failure;

        @Nullable
        LinkedJob linked;

        final @Nullable Runnable afterwards;

        /** So that a failure's event follows its own write, and a locked row holds up no other. */
        boolean alone;

        boolean committed;

        /** Whether the database has refused its own outcome, so that it has a failure in the place of that. */
        boolean replaced;

        /** When to try again, after the database has refused that too. */
        long notBefore = Long.MIN_VALUE;

        Entry(Attempt attempt, Outcome outcome, @Nullable Failure failure) {
            this.lease = attempt.lease();
            this.attempt = attempt.attempt();
            this.lane = attempt.row().lane();
            this.position = attempt.row().position();
            this.outcome = outcome;
            this.failure = failure;
            this.linked = attempt.linkedAfter(outcome);
            this.afterwards = attempt.content().afterSettlement();
            this.alone = outcome instanceof Outcome.Failed;
        }
    }

    private record Waiter(long id, CompletableFuture<Boolean> committed) {}

    private record Failure(String database, long id, String queue, int attempts, Throwable cause)
            implements JobFailedEvent {}

    private record Group(Lease lease, Outcome outcome) {}

    private final QueueDefinition queue;
    private final NodeServices node;
    private final Runnable onRoom;
    private final Cursors cursors;
    private final Task task;
    private final Queue<Entry> entries = new ConcurrentLinkedQueue<>();
    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
    private final AtomicInteger pending = new AtomicInteger();
    private final List<Entry> batch = new ArrayList<>();
    private final List<Waiter> batchWaiters = new CopyOnWriteArrayList<>();
    private volatile int locked;
    private volatile @Nullable Problem stuck;
    private volatile boolean stopped;

    SettleTask(QueueDefinition queue, NodeServices node, Cursors cursors, Runnable onRoom) {
        this.cursors = cursors;
        this.queue = queue;
        this.node = node;
        this.onRoom = onRoom;
        this.task = new Task("settle-" + queue.name(), this::runOnce).ofKind(TaskKind.JOBS);
    }

    Task task() {
        return task;
    }

    /** How many outcomes are not committed, apart from those that wait for another transaction. */
    int pending() {
        return pending.get() - locked;
    }

    /** Names a row that the database takes no outcome for. */
    Optional<Problem> whyStuck() {
        return Optional.ofNullable(stuck);
    }

    void add(Attempt attempt, Outcome outcome) {
        add(attempt, outcome, null);
    }

    /** Takes the attempt's first outcome and ignores any other. */
    void add(Attempt attempt, Outcome outcome, @Nullable Throwable cause) {
        Failure failure = outcome instanceof Outcome.Failed failed
                ? new Failure(
                        attempt.database(),
                        attempt.id(),
                        queue.name(),
                        attempt.attempt(),
                        cause != null ? cause : new NonRetryableException(failed.error()))
                : null;
        Entry entry = new Entry(attempt, outcome, failure);
        int waiting = attempt.settleWith(entry, entries) ? pending.incrementAndGet() : pending.get();
        task.runWithin(
                waiting >= queue.settings().batchSize()
                                || cursors.isAnyHeld()
                                || (entry.linked != null && attempt.lease().isDownTo(waiting))
                        ? Duration.ZERO
                        : LINGER);
    }

    /** Blocks until the outcome that was added for the attempt is committed, or the node has stopped. */
    void awaitCommit(Attempt attempt) {
        CompletableFuture<Boolean> committed = new CompletableFuture<>();
        waiters.add(new Waiter(attempt.id(), committed));
        if (task.runWithin(Duration.ZERO) && !stopped) {
            committed.join();
        }
    }

    /** Commits what is pending if the database lets it. What it does not take is recovered when its lease ends. */
    void stop(Duration patience) {
        task.wake();
        node.ticker().await(() -> pending.get() == 0, patience);
        task.stop(Duration.ofMillis(200));
        stopped = true;
        Stream.concat(batchWaiters.stream(), waiters.stream())
                .forEach(waiter -> waiter.committed().complete(false));
    }

    Duration runOnce() {
        // Waiters first: each was added after its outcome, so that outcome is in this batch or an earlier one.
        drain(waiters, batchWaiters, any -> false);
        boolean more = drain(
                entries, batch, entry -> entry.linked != null && batch.size() >= MOST_LINKED && batchWaiters.isEmpty());
        List<List<Entry>> groups = groups();
        int resting = (int) batch.stream().filter(entry -> !entry.committed).count()
                - groups.stream().mapToInt(List::size).sum();
        int[] applied = write(groups);

        // What is committed is noted first, in steps that need no memory. A report that is lost costs a hint or a
        // count.
        boolean split = false;
        int left = 0;
        for (int i = 0; i < applied.length; i++) {
            List<Entry> group = groups.get(i);
            note(group, applied[i] != QueueStore.LOCKED);
            if (applied[i] == QueueStore.LOCKED) {
                split |= group.size() > 1;
                left += group.size();
            }
        }
        locked = left + resting;
        if (locked == 0) {
            stuck = null;
        }
        try {
            batch.removeIf(entry -> entry.committed);
            batchWaiters.removeIf(this::release);
            for (int i = 0; i < applied.length; i++) {
                if (applied[i] != QueueStore.LOCKED) {
                    report(groups.get(i), applied[i]);
                }
            }
        } finally {
            onRoom.run();
        }
        return split || more ? Duration.ZERO : locked > 0 ? WHILE_LOCKED : Task.UNTIL_WOKEN;
    }

    private int[] write(List<List<Entry>> groups) {
        try {
            return groups.isEmpty()
                    ? new int[0]
                    : queue.store().settle(groups.stream().map(this::settlement).toList());
        } catch (RuntimeException error) {
            if (!queue.store().isRefusal(error)) {
                throw error;
            }
            return groups.stream().mapToInt(this::writeAlone).toArray();
        }
    }

    /** What is not written counts as locked, so that it is split into its rows and tried again. */
    private int writeAlone(List<Entry> group) {
        try {
            return queue.store().settle(List.of(settlement(group)))[0];
        } catch (RuntimeException error) {
            if (group.size() == 1 && queue.store().isRefusal(error)) {
                refused(group.get(0), error);
            }
            return QueueStore.LOCKED;
        }
    }

    private void refused(Entry entry, RuntimeException error) {
        String why = "The database refuses to store how job %d of queue %s has ended: %s"
                .formatted(entry.position.id(), queue.name(), Errors.words(error));
        if (entry.replaced) {
            entry.notBefore = node.ticker().nanos() + WHILE_REFUSED.toNanos();
            stuck = new Problem("settle-" + queue.name(), why);
        } else {
            entry.replaced = true;
            entry.outcome = new Outcome.Failed(why);
            entry.linked = entry.linked == null
                    ? new LinkedJob(queue.name(), entry.position.id(), null, null, false, false, entry.outcome)
                    : entry.linked.after(entry.outcome, entry.linked.workflow());
            entry.failure =
                    new Failure(queue.database().name(), entry.position.id(), queue.name(), entry.attempt, error);
        }
    }

    private List<List<Entry>> groups() {
        Map<Object, List<Entry>> groups = new LinkedHashMap<>();
        for (Entry entry : batch) {
            if (!entry.committed && entry.notBefore <= node.ticker().nanos()) {
                groups.computeIfAbsent(
                                entry.alone ? entry : new Group(entry.lease, entry.outcome), group -> new ArrayList<>())
                        .add(entry);
            }
        }
        return List.copyOf(groups.values());
    }

    private void note(List<Entry> group, boolean committed) {
        for (int i = 0; i < group.size(); i++) {
            group.get(i).committed = committed;
            group.get(i).alone = true;
        }
        if (committed) {
            group.get(0).lease.settled(group.size());
            pending.addAndGet(-group.size());
        }
    }

    /** A worker waits for a locked row only where the queue promises that a crash repeats one row per worker. */
    private boolean release(Waiter waiter) {
        boolean committed =
                !queue.settleEach() || batch.stream().noneMatch(entry -> entry.position.id() == waiter.id());
        if (committed) {
            waiter.committed().complete(true);
        }
        return committed;
    }

    private Settlement settlement(List<Entry> group) {
        Entry first = group.get(0);
        return new Settlement(
                queue.name(),
                first.lease.id(),
                first.outcome,
                group.stream().map(entry -> entry.position.id()).toList(),
                group.stream()
                        .map(entry -> entry.linked)
                        .filter(Objects::nonNull)
                        .toList());
    }

    private void report(List<Entry> group, int applied) {
        for (Entry entry : group) {
            if (entry.afterwards != null) {
                entry.afterwards.run();
            }
            if (entry.lane.partition() != null || cursors.isAnyHeld()) {
                cursors.free(entry.lane.partitionOrEmpty());
            }
        }
        if (applied == 0) {
            return;
        }
        Entry first = group.get(0);
        if (first.outcome instanceof Outcome.Retry retry) {
            announce(group, retry.delay());
        } else if (first.outcome instanceof Outcome.Released released) {
            announce(group, released.delay());
        }
        node.observer().settled(queue.name(), first.outcome, applied);
        Failure failure = first.failure;
        if (failure != null) {
            node.observer().failed(failure);
        }
    }

    private void announce(List<Entry> group, Duration dueIn) {
        group.stream()
                .collect(Collectors.toMap(entry -> entry.lane, entry -> entry.position, Position::min))
                .forEach((lane, from) -> node.announcer().accept(new Hint(queue.name(), lane, from, dueIn)));
    }

    /** Removes an element only once the list has it. Returns whether it stopped before the end. */
    private static <T> boolean drain(Queue<T> from, List<T> to, Predicate<T> stopAfter) {
        for (T next = from.peek(); next != null; next = from.peek()) {
            to.add(next);
            from.remove();
            if (stopAfter.test(next)) {
                return true;
            }
        }
        return false;
    }
}
