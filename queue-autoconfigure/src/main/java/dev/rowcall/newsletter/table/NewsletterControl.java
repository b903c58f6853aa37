package dev.rowcall.newsletter.table;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.store.Tx;
import java.time.Instant;

/** Changes a newsletter's status on request. Each step is one conditional update, so nodes may race. */
public final class NewsletterControl {
    private static final String HAS_RECIPIENTS = "exists (select 1 from RowcallRecipient r where r.lane = n.id %s)";
    private static final String HAS_UNSENT = HAS_RECIPIENTS.formatted("and r.status = 'NOT_SENT'");
    private static final String SET =
            "update RowcallNewsletter n set n.statusDate = instant, n.status = '%s' %s where n.id = :id and (%s)";

    /** One that waits for its send time can be given another. */
    private static final String NOT_BEGUN = "n.status = 'DRAFT' or n.status = 'NOT_SENT' and n.sendAt > instant";

    private static final String RETRY = """
            update RowcallRecipient r set r.status = 'NOT_SENT', r.statusDate = instant, r.runAt = instant, r.attempts = 0, r.crashes = 0
            where r.lane = :id and r.status = 'FAILED'
              and exists (select 1 from RowcallNewsletter n where n.id = :id and n.status <> 'CANCELLED')
            """;

    private final Engine engine;
    private final FinishedEvents events;

    public NewsletterControl(Engine engine, FinishedEvents events) {
        this.engine = engine;
        this.events = events;
    }

    boolean start(Tx tx, long id, Instant at) {
        return open(tx, id, NOT_BEGUN, at);
    }

    boolean resume(Tx tx, long id) {
        Instant planned = tx.first(
                        "select newsletter_send_at from " + tx.table("newsletter")
                                + " where newsletter_id = ? and newsletter_send_at is not null",
                        row -> Tx.instant(row, 1),
                        id)
                .orElse(Instant.EPOCH);
        return open(tx, id, "n.status = 'PAUSED'", planned);
    }

    /** SENT counts as unfinished while recipients that were added late are still open. */
    boolean pause(Tx tx, long id) {
        return set(tx, id, "PAUSED", "n.status in ('NOT_SENT', 'PROCESSING') or n.status = 'SENT' and " + HAS_UNSENT);
    }

    boolean cancel(Tx tx, long id) {
        return set(
                tx,
                id,
                "CANCELLED",
                "n.status in ('DRAFT', 'NOT_SENT', 'PROCESSING', 'PAUSED') or n.status = 'SENT' and " + HAS_UNSENT);
    }

    long retryFailed(Tx tx, long id) {
        int retried = tx.jpa().createQuery(RETRY).setParameter("id", id).executeUpdate();
        gainedRecipients(tx, id);
        return retried;
    }

    long retryDeferred(Tx tx, long id) {
        announce(tx, id);
        return Deferrals.retryNow(tx, id);
    }

    /** Reopens it at once if it was SENT, so that it finishes again however quickly they are sent. */
    void gainedRecipients(Tx tx, long id) {
        set(tx, id, "PROCESSING", "n.status = 'SENT' and " + HAS_UNSENT);
        announce(tx, id);
    }

    /** The send time is never in the past, so that wait times do not count the time spent as a draft or paused. */
    private boolean open(Tx tx, long id, String condition, Instant planned) {
        Instant now = tx.now();
        Instant sendAt = planned.isAfter(now) ? planned : now;
        if (!planned.isAfter(now)
                && set(tx, id, "SENT", "(" + condition + ") and not " + HAS_RECIPIENTS.formatted(""))) {
            events.afterCommit(tx, id);
            return true;
        }
        announce(tx, id);
        return tx.jpa()
                        .createQuery(SET.formatted("NOT_SENT", ", n.sendAt = :at, n.stall = null", condition))
                        .setParameter("id", id)
                        .setParameter("at", sendAt)
                        .executeUpdate()
                == 1;
    }

    private void announce(Tx tx, long id) {
        tx.afterCommit(() -> engine.announce(Hint.due(Newsletters.QUEUE, id, Position.START)));
    }

    private static boolean set(Tx tx, long id, String status, String condition) {
        return tx.jpa()
                        .createQuery(SET.formatted(status, "", condition))
                        .setParameter("id", id)
                        .executeUpdate()
                == 1;
    }
}
