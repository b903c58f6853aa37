package dev.rowcall.harness;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds handlers until a test lets them through. */
public final class Gate implements AutoCloseable {

    private final Semaphore open = new Semaphore(0);
    private final AtomicInteger arrived = new AtomicInteger();

    public void pass() throws InterruptedException {
        arrived.incrementAndGet();
        open.acquire();
        open.release();
    }

    public void passIgnoringInterrupts() {
        arrived.incrementAndGet();
        open.acquireUninterruptibly();
        open.release();
    }

    public int arrived() {
        return arrived.get();
    }

    public void awaitArrivals(int count) {
        eventually(() -> assertThat(arrived).hasValue(count));
    }

    public void open() {
        open.release();
    }

    @Override
    public void close() {
        open();
    }
}
