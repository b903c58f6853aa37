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

/** One queue's worker slots, and the claimed batches that wait for one. A slot has a thread only while it has work. */
final class Workers {

    private static final class Slot {
        volatile @Nullable List<Attempt> current;
    }

    private final Executor executor;
    private final Consumer<List<Attempt>> task;
    private final IntConsumer onFinished;
    private final List<Slot> slots;
    private final Queue<Slot> freeSlots;
    private final Queue<List<Attempt>> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfinished = new AtomicInteger();

    /** Calls {@code onFinished} after each batch, with the number still waiting or running. */
    Workers(int concurrency, Executor executor, Consumer<List<Attempt>> task, IntConsumer onFinished) {
        this.executor = executor;
        this.task = task;
        this.onFinished = onFinished;
        this.slots = Stream.generate(Slot::new).limit(concurrency).toList();
        this.freeSlots = new ConcurrentLinkedQueue<>(slots);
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

    void add(List<List<Attempt>> batches) {
        unfinished.addAndGet(batches.size());
        waiting.addAll(batches);
        int wanted = batches.size();
        while (wanted > 0 && startWorker()) {
            wanted--;
        }
    }

    /** Takes back all rows that have not started, if the oldest of them has waited this long. */
    List<Attempt> takeBackAfter(Duration wait) {
        List<Attempt> oldest = waiting.peek();
        if (oldest == null || oldest.get(0).nanosSinceClaim() < wait.toNanos()) {
            return List.of();
        }
        List<Attempt> taken = new ArrayList<>();
        for (List<Attempt> next = waiting.poll(); next != null; next = waiting.poll()) {
            taken.addAll(next);
            unfinished.decrementAndGet();
        }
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
            freeSlots.add(slot);
            // A row added after the last look above found no free slot.
            startWorker();
        }
    }
}
