package dev.rowcall.newsletter.table;

import dev.rowcall.engine.LaneOrder;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.Tx;
import dev.rowcall.store.schema.SchemaPart;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** {@code newsletter_recipient} as a queue table. Each newsletter is a lane, open while it is being sent. */
public final class RecipientTable extends QueueTable {

    public static final SchemaPart SCHEMA = new SchemaPart(
            "newsletter",
            List.of("newsletter", "newsletter_recipient"),
            List.of(RowcallRecipient.class),
            " Or set rowcall.newsletter.enabled=false to use only jobs. Or let Rowcall send from these tables, on PostgreSQL, with the"
                    + " adoption script dev/rowcall/schema/postgresql/adopt-newsletter.sql in the queue-autoconfigure jar.");

    static final String QUEUE_LITERAL = "'" + Newsletters.QUEUE + "'";

    private static final Columns COLUMNS = new Columns(
            "newsletter_recipient",
            "newsletter_recipient_id",
            QUEUE_LITERAL,
            "newsletter_id",
            "newsletter_recipient_status",
            "newsletter_recipient_status_date",
            Map.of("newsletter_id", "0", "newsletter_recipient_email", "''"));
    private static final Statuses STATUSES =
            new Statuses("NOT_SENT", "SENT", "SKIPPED", List.of("NOT_SENT", "PROCESSING", "SENT", "FAILED", "SKIPPED"));

    private static final String OPEN = """
            from RowcallNewsletter n
            where n.id = :id and n.status in %s and (n.sendAt is null or n.sendAt <= instant)
            """.formatted(RowcallNewsletter.SENDING);

    static final String CONTENT = "r.email, r.name, r.fields, r.lastError";
    private static final Claiming CLAIMING = new Claiming(
            RowcallRecipient.class,
            LaneOrder.IN_TURN,
            CONTENT,
            "(select coalesce(n.newsletter_send_at, r.run_at) from {newsletter} n where n.newsletter_id = r.newsletter_id and n.newsletter_status in "
                    + RowcallNewsletter.SENDING + ")");

    private final Mails mails;

    public RecipientTable(Mails mails, Duration staleAfter) {
        super(COLUMNS, STATUSES, CLAIMING, staleAfter);
        this.mails = mails;
    }

    public Mails mails() {
        return mails;
    }

    @Override
    public String whyNoJobs() {
        return "takes recipients, not jobs. Add them through the Newsletters bean";
    }

    @Override
    public Optional<OpenLane> open(Tx tx, String queue, long lane) {
        return tx.jpa().createQuery(OPEN, RowcallNewsletter.class).setParameter("id", lane).getResultList().stream()
                .findFirst()
                .map(newsletter -> new OpenNewsletter(withToken(tx, newsletter), mails))
                .map(open -> new OpenLane(open.openSince(), open::content));
    }

    /** Not every database can give a column a random default. */
    private static RowcallNewsletter withToken(Tx tx, RowcallNewsletter newsletter) {
        if (newsletter.token == null) {
            tx.jpa()
                    .createQuery("update RowcallNewsletter n set n.token = :token where n.id = :id and n.token is null")
                    .setParameter("token", UUID.randomUUID())
                    .setParameter("id", newsletter.id)
                    .executeUpdate();
            tx.jpa().refresh(newsletter);
        }
        return newsletter;
    }
}
