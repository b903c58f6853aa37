package dev.rowcall.newsletter.table;

import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Outcome;
import dev.rowcall.engine.Task;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Keeps {@code newsletter_status} in step with the recipients, for programs that read the table. Sending never depends
 * on it: recipients are due under all three of the statuses that it sets.
 */
public final class NewsletterStatuses implements EngineObserver {

    private static final Duration AFTER_ACTIVITY = Duration.ofMillis(250);
    private static final Duration WHEN_IDLE = Duration.ofSeconds(5);

    private static final int MOST_RUNNING = 20_000;

    private static final String UNFINISHED =
            "select n.id from RowcallNewsletter n where n.status in ('NOT_SENT', 'PROCESSING')";
    private static final String STALLED = UNFINISHED + " and n.stall is not null";

    // These two run often, so they are worded to leave the planner one index, whatever its statistics say. With
    // DISTINCT in the first, or no order in the second, it may read all of a newsletter's recipients by address.
    private static final String RUNNING = "select r.lane from RowcallRecipient r where r.status = 'PROCESSING'";
    private static final String ENDED = """
            select r.status from RowcallRecipient r
            where r.lane = :id and r.status in ('SENT', 'FAILED', 'SKIPPED') order by r.status
            """;

    private static final String SET = """
            update RowcallNewsletter n set n.status = :status, n.statusDate = instant
            where n.id = :id and n.status in %s and n.status <> :status
            """.formatted(RowcallNewsletter.SENDING);

    /** Checked again in the statement itself, so that a row that changed meanwhile cannot make it look finished. */
    private static final String SET_IF_FINISHED = SET + " and " + RowcallNewsletter.NO_OPEN_RECIPIENT;

    private final Database database;
    private final RecipientTable table;
    private final FinishedEvents events;
    private final Task task = new Task("newsletter-status", this::runOnce);
    private volatile int stalled;

    public NewsletterStatuses(Database database, RecipientTable table, FinishedEvents events) {
        this.events = events;
        this.database = database;
        this.table = table;
    }

    public Task task() {
        return task;
    }

    /** How many newsletters are stalled on any node, as of the latest round. */
    public int stalled() {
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
            Set<Long> waiting = tx.scans().poll(table, List.of(Newsletters.QUEUE)).stream()
                    .map(Hint::lane)
                    .collect(Collectors.toSet());
            Set<Long> running = Set.copyOf(tx.jpa()
                    .createQuery(RUNNING, Long.class)
                    .setMaxResults(MOST_RUNNING)
                    .getResultList());
            // Only a SENT newsletter with open recipients can have changed, and there may be years of the others.
            Set<Long> candidates =
                    new TreeSet<>(tx.jpa().createQuery(UNFINISHED, Long.class).getResultList());
            candidates.addAll(waiting);
            candidates.addAll(running);
            // One that the application is changing is seen to in a later round.
            candidates.removeAll(tx.lockAllButHeld("newsletter", "newsletter_id", candidates));
            candidates.forEach(id -> update(tx, id, waiting.contains(id), running.contains(id)));
            stalled = candidates.isEmpty()
                    ? 0
                    : tx.jpa().createQuery(STALLED, Long.class).getResultList().size();
            return candidates;
        });
        return WHEN_IDLE;
    }

    /** A newsletter with no recipients stays as it is: another program may be about to add them. */
    private void update(Tx tx, long id, boolean waiting, boolean running) {
        boolean begun = running
                || !tx.jpa()
                        .createQuery(ENDED, String.class)
                        .setParameter("id", id)
                        .setMaxResults(1)
                        .getResultList()
                        .isEmpty();
        if (waiting || running) {
            set(tx, SET, id, begun ? NewsletterStatus.PROCESSING : NewsletterStatus.NOT_SENT);
        } else if (begun && finish(tx, id)) {
            events.afterCommit(tx, id);
        }
    }

    /** Returns whether this call made it SENT. */
    static boolean finish(Tx tx, long id) {
        return set(tx, SET_IF_FINISHED, id, NewsletterStatus.SENT);
    }

    private static boolean set(Tx tx, String update, long id, NewsletterStatus status) {
        return tx.jpa()
                        .createQuery(update)
                        .setParameter("id", id)
                        .setParameter("status", status.name())
                        .executeUpdate()
                == 1;
    }
}
