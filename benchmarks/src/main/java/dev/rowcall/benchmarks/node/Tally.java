package dev.rowcall.benchmarks.node;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** Every contender's handler. It counts the runs of each job. */
public final class Tally {

    private static final AtomicIntegerArray RUNS = new AtomicIntegerArray(1 << 25);
    private static final LongAdder HANDLED = new LongAdder();
    private static final Queue<String> TIMES = new ConcurrentLinkedQueue<>();
    private static volatile boolean recording;

    private Tally() {}

    public static void handle(Task task) {
        note(task.number());
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(task.millis());
        while (task.millis() > 0 && end - System.nanoTime() > 0) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
        RUNS.incrementAndGet(task.number());
        HANDLED.increment();
    }

    /** Notes the time for a job. The monotonic clock is the same for all processes of a machine. */
    static void note(int number) {
        if (recording) {
            long now = System.nanoTime();
            TIMES.add(number + ":" + now);
        }
    }

    static void record() {
        recording = true;
    }

    static String times() {
        return String.join(" ", TIMES);
    }

    static long handled() {
        return HANDLED.sum();
    }

    static void write(Path file) throws IOException {
        byte[] runs = new byte[RUNS.length()];
        int used = 0;
        for (int number = 0; number < runs.length; number++) {
            runs[number] = (byte) Math.min(RUNS.get(number), Byte.MAX_VALUE);
            used = runs[number] > 0 ? number + 1 : used;
        }
        Files.write(file, Arrays.copyOf(runs, used));
    }
}
