package dev.rowcall.newsletter.smtp;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Times the writes of all connections. Jakarta Mail's own timer has a thread for each, and wakes it for every write. */
final class WriteTimer {

    private WriteTimer() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    static ScheduledExecutorService start() {
        CustomizableThreadFactory threads = new CustomizableThreadFactory("rowcall-smtp-timer-");
        threads.setDaemon(true);
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, threads);
        timer.setRemoveOnCancelPolicy(true);
        // The thread is woken only for what is due first, and this always is.
        timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
        return timer;
    }
}
