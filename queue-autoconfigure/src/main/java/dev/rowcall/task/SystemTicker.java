package dev.rowcall.task;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Real time. */
final class SystemTicker implements Ticker {

    static final Ticker INSTANCE = new SystemTicker();

    private final long origin = System.nanoTime();

    @Override
    public long nanos() {
        return System.nanoTime() - origin;
    }

    @Override
    public void sleep(Duration time) {
        LockSupport.parkNanos(time.toNanos());
    }
}
