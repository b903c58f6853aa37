package dev.rowcall.newsletter.sending;

import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Jobs;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.store.NewsletterRepository;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.ProgressRepository;
import dev.rowcall.newsletter.store.RecipientTable;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Keeps {@code newsletter_status} in step with the recipients, for programs that read the table. Sending never depends
 * on it: recipients are due under all three of the statuses that it sets.
 */
public final class NewsletterStatusTask implements EngineObserver {

    private static final Duration AFTER_ACTIVITY = Duration.ofMillis(250);
    private static final Duration WHEN_IDLE = Duration.ofSeconds(5);

    private final Database database;
    private final Duration whenIdle;
    private final RecipientTable table;
    private final FinishedEvents events;
    private final Task task = new Task("newsletter-status", this::runOnce);
    private volatile long stalled;

    NewsletterStatusTask(Jobs jobs, RecipientTable table, FinishedEvents events) {
        this.events = events;
        this.database = jobs.database();
        this.whenIdle = jobs.idlePause(WHEN_IDLE);
        this.table = table;
    }

    public Task task() {
        return task;
    }

    /** How many newsletters are stalled on any node, as of the latest round. */
    public long stalled() {
        return stalled;
    }

    @Override
    public void claimed(String queue, int rows) {
        noteActivity(queue);
    }

    @Override
    public void settled(String queue, Outcome outcome, int rows) {
        noteActivity(queue);
    }

    private void noteActivity(String queue) {
        if (queue.equals(Newsletters.QUEUE)) {
            task.runWithin(AFTER_ACTIVITY);
        }
    }

    private Duration runOnce() {
        database.inEngineTransaction(tx -> {
            Set<Long> waiting = table.poll(tx, List.of(Newsletters.QUEUE)).stream()
                    .map(hint -> hint.lane().number())
                    .collect(Collectors.toSet());
            Set<Long> running = new ProgressRepository(tx).running();
            // Only a SENT newsletter with open recipients can have changed, and there may be years of the others.
            Set<Long> candidates = new TreeSet<>(NewsletterStore.newsletters(tx).unfinished());
            candidates.addAll(waiting);
            candidates.addAll(running);
            // One that the application is changing is seen to in a later round.
            candidates.removeAll(NewsletterStore.newsletters(tx).tryLock(candidates));
            candidates.forEach(id -> update(tx, id, waiting.contains(id), running.contains(id)));
            stalled = candidates.isEmpty() ? 0 : new ProgressRepository(tx).stalled();
            return candidates;
        });
        return whenIdle;
    }

    /** A newsletter with no recipients stays as it is: another program may be about to add them. */
    private void update(Transaction tx, long id, boolean waiting, boolean running) {
        boolean begun = running || new ProgressRepository(tx).anyEnded(id);
        if (waiting || running) {
            NewsletterStore.newsletters(tx)
                    .set(
                            id,
                            begun ? NewsletterStatus.PROCESSING : NewsletterStatus.NOT_SENT,
                            NewsletterRepository.Guard.STARTED);
        } else if (begun && finish(tx, id)) {
            events.afterCommit(tx, id);
        }
    }

    /** Returns whether this call made it SENT. */
    static boolean finish(Transaction tx, long id) {
        return NewsletterStore.newsletters(tx)
                .set(id, NewsletterStatus.SENT, NewsletterRepository.Guard.ALL_RECIPIENTS_ENDED);
    }
}
