package dev.rowcall.newsletter.table;

import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Database;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.Tx;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** For the test kit: sends newsletters into a list, on the calling thread and in its transaction. */
public final class CapturedSending {

    private static final String STARTED =
            "select n.id from RowcallNewsletter n where n.status in " + RowcallNewsletter.SENDING + " order by n.id";
    private static final String UNSENT =
            "select r.id, %s from RowcallRecipient r where r.lane = :id and r.status = 'NOT_SENT' order by r.id";
    private static final String END = """
            update RowcallRecipient r set r.status = :status, r.statusDate = instant, r.attempts = r.attempts + 1 where r.id = :id
            """;

    private final Database database;
    private final RecipientTable table;
    private final FinishedEvents events;

    public CapturedSending(Database database, RecipientTable table, FinishedEvents events) {
        this.database = database;
        this.table = table;
        this.events = events;
    }

    public List<NewsletterDelivery> sendAll() {
        List<NewsletterDelivery> mails = new ArrayList<>();
        for (long id :
                database.read(tx -> tx.jpa().createQuery(STARTED, Long.class).getResultList())) {
            if (database.write(tx -> table.open(tx, Newsletters.QUEUE, id)
                    .map(lane -> send(tx, id, lane, mails))
                    .orElse(false))) {
                events.publish(
                        id,
                        database.read(tx ->
                                NewsletterSnapshot.read(tx, id, table.mails().defaults())));
            }
        }
        return mails;
    }

    /** Returns whether that finished the newsletter. */
    private boolean send(Tx tx, long id, QueueTable.OpenLane lane, List<NewsletterDelivery> mails) {
        List<Object[]> unsent = tx.jpa()
                .createQuery(UNSENT.formatted(RecipientTable.CONTENT), Object[].class)
                .setParameter("id", id)
                .getResultList();
        for (Object[] row : unsent) {
            Delivery mail = (Delivery)
                    lane.contents().apply((Long) row[0], Arrays.asList(row).subList(1, row.length));
            boolean suppressed = SuppressionList.find(tx, mail.email()).isPresent();
            if (!suppressed) {
                // Now, so that a mail which cannot be made fails the test here.
                mail.content();
                mails.add(mail);
            }
            tx.jpa()
                    .createQuery(END)
                    .setParameter("status", suppressed ? "SKIPPED" : "SENT")
                    .setParameter("id", row[0])
                    .executeUpdate();
        }
        return !unsent.isEmpty() && NewsletterStatuses.finish(tx, id);
    }
}
