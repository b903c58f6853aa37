package dev.rowcall.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One queue's worker slots, and the claimed rows that wait for one. A slot has a thread only while it has work. */
final class Workers {

    private static final class Slot {
        volatile @Nullable Attempt current;
    }

    private final Executor executor;
    private final Consumer<Attempt> task;
    private final IntConsumer onFinished;
    private final List<Slot> slots;
    private final Queue<Slot> freeSlots;
    private final Queue<Attempt> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfinished = new AtomicInteger();

    /** Calls {@code onFinished} after each row, with the number still waiting or running. */
    Workers(int concurrency, Executor executor, Consumer<Attempt> task, IntConsumer onFinished) {
        this.executor = executor;
        this.task = task;
        this.onFinished = onFinished;
        this.slots = Stream.generate(Slot::new).limit(concurrency).toList();
        this.freeSlots = new ConcurrentLinkedQueue<>(slots);
    }

    int unfinished() {
        return unfinished.get();
    }

    List<Attempt> running() {
        List<Attempt> running = new ArrayList<>();
        for (Slot slot : slots) {
            Attempt current = slot.current;
            if (current != null) {
                running.add(current);
            }
        }
        return running;
    }

    void add(List<Attempt> attempts) {
        unfinished.addAndGet(attempts.size());
        waiting.addAll(attempts);
        int wanted = attempts.size();
        while (wanted > 0 && startWorker()) {
            wanted--;
        }
    }

    /** Takes back all rows that have not started, if the oldest of them has waited this long. */
    List<Attempt> takeBackAfter(Duration wait) {
        Attempt oldest = waiting.peek();
        if (oldest == null || oldest.nanosSinceClaim() < wait.toNanos()) {
            return List.of();
        }
        List<Attempt> taken = new ArrayList<>();
        for (Attempt next = waiting.poll(); next != null; next = waiting.poll()) {
            taken.add(next);
        }
        unfinished.addAndGet(-taken.size());
        return taken;
    }

    private boolean startWorker() {
        Slot slot = waiting.isEmpty() ? null : freeSlots.poll();
        if (slot == null) {
            return false;
        }
        try {
            executor.execute(() -> work(slot));
            return true;
        } catch (RuntimeException | Error noThread) {
            freeSlots.add(slot);
            throw noThread;
        }
    }

    private void work(Slot slot) {
        try {
            for (Attempt next = waiting.poll(); next != null; next = waiting.poll()) {
                slot.current = next;
                try {
                    task.accept(next);
                } finally {
                    slot.current = null;
                    onFinished.accept(unfinished.decrementAndGet());
                }
            }
        } finally {
            freeSlots.add(slot);
            // A row added after the last look above found no free slot.
            startWorker();
        }
    }
}
