package dev.rowcall.harness;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds handlers until a test lets them through. */
public final class Gate implements AutoCloseable {

    private static final Map<Thread, Gate> WAITING = new ConcurrentHashMap<>();

    private final CountDownLatch closed = new CountDownLatch(1);
    private final AtomicInteger arrived = new AtomicInteger();

    /** Whether the thread stands at a closed gate, with no interrupt on its way. */
    public static boolean holds(Thread thread) {
        // In this order, since a thread wakes before it clears its interrupt, and leaves the gate after that.
        return !thread.isInterrupted()
                && thread.getState() == Thread.State.WAITING
                && Optional.ofNullable(WAITING.get(thread))
                        .filter(gate -> gate.closed.getCount() > 0)
                        .isPresent();
    }

    public void pass() throws InterruptedException {
        arrived.incrementAndGet();
        awaitOpening();
    }

    public void passIgnoringInterrupts() {
        arrived.incrementAndGet();
        boolean interrupted = false;
        while (closed.getCount() > 0) {
            try {
                awaitOpening();
            } catch (InterruptedException ignored) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    public int arrived() {
        return arrived.get();
    }

    public void awaitArrivals(int count) {
        eventually(() -> assertThat(arrived).hasValue(count));
    }

    public void open() {
        closed.countDown();
    }

    @Override
    public void close() {
        open();
    }

    private void awaitOpening() throws InterruptedException {
        WAITING.put(Thread.currentThread(), this);
        try {
            closed.await();
        } finally {
            WAITING.remove(Thread.currentThread());
        }
    }
}
