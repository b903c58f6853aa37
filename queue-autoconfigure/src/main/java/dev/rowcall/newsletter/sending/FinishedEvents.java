package dev.rowcall.newsletter.sending;

import dev.rowcall.newsletter.NewsletterFinishedEvent;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationEventPublisher;

/** Publishes {@link NewsletterFinishedEvent}s, in a task of their own so that a slow listener holds up nothing. */
public final class FinishedEvents {
    private static final Logger log = LoggerFactory.getLogger(FinishedEvents.class);

    private record Finished(String database, long id, NewsletterInfo newsletter) implements NewsletterFinishedEvent {}

    private final Database database;
    private final String name;
    private final NewsletterDefaults defaults;
    private final ApplicationEventPublisher publisher;
    private final Queue<Long> pending = new ConcurrentLinkedQueue<>();
    private final Task task = new Task("newsletter-events", this::runOnce).withRoundsOfUpTo(Duration.ofHours(1));

    FinishedEvents(Database database, String name, NewsletterDefaults defaults, ApplicationEventPublisher publisher) {
        this.database = database;
        this.name = name;
        this.defaults = defaults;
        this.publisher = publisher;
    }

    public Task task() {
        return task;
    }

    void afterCommit(Transaction tx, long id) {
        tx.afterCommit(() -> {
            pending.add(id);
            task.wake();
        });
    }

    /** On this thread. There is no event for a newsletter that is gone. */
    void publish(long id, Optional<NewsletterInfo> progress) {
        progress.ifPresent(now -> publisher.publishEvent(new Finished(name, id, now)));
    }

    private Duration runOnce() {
        while (!pending.isEmpty()) {
            Optional<NewsletterInfo> progress =
                    database.inOwnTransaction(tx -> NewsletterSnapshot.read(tx, pending.element(), defaults));
            long id = pending.remove();
            try {
                publish(id, progress);
            } catch (RuntimeException error) {
                log.error("A listener for the end of newsletter {} threw", id, error);
            }
        }
        return Task.UNTIL_WOKEN;
    }
}
