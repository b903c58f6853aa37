package dev.rowcall.inspect;

import dev.rowcall.inspect.store.NodeRepository;
import dev.rowcall.store.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Rows done and attempts failed, per second and on all nodes, in each slot of the last five minutes, oldest first. */
public record Activity(List<Double> done, List<Double> failed) {
    public static final int SLOT_MILLIS = 5_000;
    public static final int SLOTS = 60;

    private static final int RECENT_SLOTS = 3;
    private static final int REPORTING_MILLIS = 500;

    public static Activity none() {
        return new Activity(
                new ArrayList<>(Collections.nCopies(SLOTS, 0.0)), new ArrayList<>(Collections.nCopies(SLOTS, 0.0)));
    }

    public static Map<String, Activity> byQueue(Transaction tx) {
        long first = (tx.now().toEpochMilli() - REPORTING_MILLIS) / SLOT_MILLIS - SLOTS;
        Map<String, Activity> queues = new HashMap<>();
        new NodeRepository(tx)
                .counts(first, first + SLOTS)
                .forEach(count -> queues.computeIfAbsent(count.queue(), queue -> none())
                        .add(
                                (int) (count.slot() - first),
                                count.done() * 1_000.0 / SLOT_MILLIS,
                                count.failed() * 1_000.0 / SLOT_MILLIS));
        return queues;
    }

    public static Activity sum(Collection<Activity> queues) {
        Activity sum = none();
        queues.forEach(queue ->
                IntStream.range(0, SLOTS).forEach(slot -> sum.add(slot, queue.done.get(slot), queue.failed.get(slot))));
        return sum;
    }

    /** The best of the latest slots, since one in which the work began is only partly filled. */
    public double recentRate() {
        return Collections.max(done.subList(SLOTS - RECENT_SLOTS, SLOTS));
    }

    private void add(int slot, double moreDone, double moreFailed) {
        done.set(slot, done.get(slot) + moreDone);
        failed.set(slot, failed.get(slot) + moreFailed);
    }
}
