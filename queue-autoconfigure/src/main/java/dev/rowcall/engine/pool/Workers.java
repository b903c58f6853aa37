package dev.rowcall.engine;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One queue's worker slots, and the claimed batches that wait for one. A slot has a thread only while it has work. */
final class Workers {

    private static final class Slot {
        volatile @Nullable List<Attempt> current;
    }

    private final Executor executor;
    private final Consumer<List<Attempt>> task;
    private final IntConsumer onFinished;
    private final List<Slot> slots;
    /** Never grows, so that a slot comes back even when the heap is full. */
    private final Deque<Slot> freeSlots;

    private final Queue<List<Attempt>> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfinished = new AtomicInteger();

    /** Calls {@code onFinished} after each batch, with the number still waiting or running. */
    Workers(int concurrency, Executor executor, Consumer<List<Attempt>> task, IntConsumer onFinished) {
        this.executor = executor;
        this.task = task;
        this.onFinished = onFinished;
        this.slots = Stream.generate(Slot::new).limit(concurrency).toList();
        this.freeSlots = new ArrayDeque<>(slots);
    }

    int unfinished() {
        return unfinished.get();
    }

    List<List<Attempt>> running() {
        List<List<Attempt>> running = new ArrayList<>();
        for (Slot slot : slots) {
            List<Attempt> current = slot.current;
            if (current != null) {
                running.add(current);
            }
        }
        return running;
    }

    /** Takes all of the batches or, if it throws, none. */
    void add(List<List<Attempt>> batches) {
        unfinished.addAndGet(batches.size());
        try {
            waiting.addAll(batches);
        } catch (Error noMemory) {
            unfinished.addAndGet(-batches.size());
            throw noMemory;
        }
    }

    /** Batches that get no thread stay waiting, to be taken back. */
    void start(int most) {
        int wanted = most;
        while (wanted > 0 && startWorker()) {
            wanted--;
        }
    }

    /** Hands back all batches that have not started, if the oldest has waited this long. Returns whether it did. */
    boolean takeBackAfter(Duration wait, Consumer<List<Attempt>> taker) {
        List<Attempt> oldest = waiting.peek();
        if (oldest == null || oldest.get(0).nanosSinceClaim() < wait.toNanos()) {
            return false;
        }
        for (List<Attempt> next = waiting.poll(); next != null; next = waiting.poll()) {
            taker.accept(next);
            unfinished.decrementAndGet();
        }
        return true;
    }

    private synchronized @Nullable Slot takeSlot() {
        return freeSlots.poll();
    }

    private synchronized void free(Slot slot) {
        freeSlots.add(slot);
    }

    private boolean startWorker() {
        Slot slot = waiting.isEmpty() ? null : takeSlot();
        if (slot == null) {
            return false;
        }
        try {
            executor.execute(() -> work(slot));
            return true;
        } catch (RuntimeException | Error noThread) {
            free(slot);
            throw noThread;
        }
    }

    private void work(Slot slot) {
        try {
            for (List<Attempt> next = waiting.poll(); next != null; next = waiting.poll()) {
                slot.current = next;
                try {
                    task.accept(next);
                } finally {
                    slot.current = null;
                    onFinished.accept(unfinished.decrementAndGet());
                }
            }
        } finally {
            free(slot);
            // A row added after the last look above found no free slot.
            startWorker();
        }
    }
}
