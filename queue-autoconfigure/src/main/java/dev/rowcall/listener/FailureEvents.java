package dev.rowcall.listener;

import dev.rowcall.JobFailedEvent;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;

/** Publishes {@link JobFailedEvent}s in a task of their own, so that a slow event listener holds up no outcome. */
public final class FailureEvents implements EngineObserver {

    private static final Logger log = LoggerFactory.getLogger(FailureEvents.class);

    private static final int MOST_PENDING = 10_000;

    private final ApplicationEventPublisher publisher;
    private final Predicate<String> isJobQueue;
    private final Queue<JobFailedEvent> pending = new LinkedBlockingQueue<>(MOST_PENDING);
    private final AtomicLong dropped = new AtomicLong();
    private final Task task = new Task("failure-events", this::runOnce).withRoundsOfUpTo(Duration.ofHours(1));

    public FailureEvents(ApplicationEventPublisher publisher, Predicate<String> isJobQueue) {
        this.publisher = publisher;
        this.isJobQueue = isJobQueue;
    }

    public Task task() {
        return task;
    }

    @Override
    public void failed(JobFailedEvent failure) {
        if (isJobQueue.test(failure.queue())) {
            if (!pending.offer(failure) && dropped.getAndIncrement() % MOST_PENDING == 0) {
                log.warn(
                        "Jobs fail faster than JobFailedEvents are handled, so events are dropped. The jobs stay FAILED");
            }
            task.wake();
        }
    }

    private Duration runOnce() {
        JobFailedEvent event = pending.poll();
        if (event == null) {
            return Task.UNTIL_WOKEN;
        }
        try {
            publisher.publishEvent(event);
        } catch (RuntimeException error) {
            log.error("A listener for the failure of job {} threw. The job stays FAILED", event.id(), error);
        }
        return Duration.ZERO;
    }
}
