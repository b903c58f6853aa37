package dev.rowcall.newsletter.table;

import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.util.List;

/** Deletes newsletters that are over, with their recipients, a bounded batch to a transaction. */
public final class NewsletterPurge {

    private static final int BATCH = 5_000;
    private static final Duration PAUSE = Duration.ofMinutes(1);

    /** A SENT newsletter that has gained a recipient is not over, even while its stored status still says so. */
    private static final String OVER = "(n.status in ('DRAFT', 'CANCELLED') or n.status in %s and %s)"
            .formatted(RowcallNewsletter.SENDING, RowcallNewsletter.NO_OPEN_RECIPIENT);

    private static final String EXPIRED = """
            select n.id from RowcallNewsletter n
            where n.status in ('SENT', 'CANCELLED') and n.statusDate < :before and
            """ + OVER;

    private final Database database;

    public NewsletterPurge(Database database) {
        this.database = database;
    }

    public Duration runOnce(Duration retention) {
        List<Long> expired = database.inEngineTransaction(tx -> tx.jpa()
                .createQuery(EXPIRED, Long.class)
                .setParameter("before", tx.now().minus(retention))
                .setMaxResults(1)
                .getResultList());
        expired.forEach(this::purge);
        return expired.isEmpty() ? PAUSE : Duration.ZERO;
    }

    boolean purge(long id) {
        // Cancelled first, so that nothing is sent from a newsletter that is half deleted.
        String cancel = "update RowcallNewsletter n set n.status = 'CANCELLED' where n.id = :id and " + OVER;
        if (database.write(tx ->
                        tx.jpa().createQuery(cancel).setParameter("id", id).executeUpdate())
                == 0) {
            return false;
        }
        boolean more = true;
        while (more) {
            more = database.write(tx -> deleteBatch(tx, id));
        }
        return true;
    }

    private boolean deleteBatch(Tx tx, long id) {
        List<Long> recipients = tx.jpa()
                .createQuery("select r.id from RowcallRecipient r where r.lane = :id", Long.class)
                .setParameter("id", id)
                .setMaxResults(BATCH)
                .getResultList();
        if (recipients.isEmpty()) {
            tx.jpa()
                    .createQuery("delete RowcallNewsletter n where n.id = :id")
                    .setParameter("id", id)
                    .executeUpdate();
            return false;
        }
        tx.update(
                "delete from " + tx.table("newsletter_recipient") + " where "
                        + database.dialect().isOneOf("newsletter_recipient_id"),
                (Object) recipients.stream().mapToLong(Long::longValue).toArray());
        return true;
    }
}
