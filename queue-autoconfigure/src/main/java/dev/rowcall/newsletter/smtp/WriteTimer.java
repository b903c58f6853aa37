package dev.rowcall.newsletter.smtp;

import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Times the writes of all connections, on a thread that lasts while there are any. Jakarta Mail's own timer has a thread for
 * each connection, and wakes it for every write.
 */
final class WriteTimer extends ScheduledThreadPoolExecutor {

    private final AtomicBoolean led = new AtomicBoolean();

    WriteTimer() {
        super(1);
        CustomizableThreadFactory threads = new CustomizableThreadFactory("rowcall-smtp-timer-");
        threads.setDaemon(true);
        setThreadFactory(threads);
        setRemoveOnCancelPolicy(true);
        setKeepAliveTime(1, TimeUnit.SECONDS);
        allowCoreThreadTimeOut(true);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public <V> ScheduledFuture<V> schedule(Callable<V> timeout, long delay, TimeUnit unit) {
        if (led.compareAndSet(false, true)) {
            // The thread is woken only for what is due first, and for a second this is.
            schedule(() -> led.set(false), 1, TimeUnit.SECONDS);
        }
        return super.schedule(timeout, delay, unit);
    }
}
