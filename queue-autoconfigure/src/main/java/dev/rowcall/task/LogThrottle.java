package dev.rowcall.task;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.event.Level;

/** When a whole queue fails, one stack trace now and then says as much as thousands. Each row keeps its own. */
public final class LogThrottle {

    private static final long QUIET_NANOS = Duration.ofSeconds(10).toNanos();

    private final Ticker ticker;
    private final AtomicLong quietUntil = new AtomicLong();

    public LogThrottle(Ticker ticker) {
        this.ticker = ticker;
    }

    /** WARN for the first failure in a while, and DEBUG for the others. */
    public Level level() {
        return mayLog() ? Level.WARN : Level.DEBUG;
    }

    public boolean mayLog() {
        long now = ticker.nanos();
        long until = quietUntil.get();
        return now - until >= 0 && quietUntil.compareAndSet(until, now + QUIET_NANOS);
    }
}
