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
public final class RecipientTable implements QueueTable {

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
            "newsletter_recipient_status_date");
    private static final Statuses STATUSES =
            new Statuses("NOT_SENT", "SENT", "SKIPPED", List.of("NOT_SENT", "PROCESSING", "SENT", "FAILED", "SKIPPED"));

    private static final String OPEN = """
            from RowcallNewsletter n
            where n.id = :id and n.status in %s and (n.sendAt is null or n.sendAt <= instant)
            """.formatted(RowcallNewsletter.SENDING);

    private static final String OPENS_AT = """
            (select coalesce(n.newsletter_send_at, cast('1970-01-01 00:00:00+00:00' as timestamp with time zone))
             from %s n where n.newsletter_id = %s and n.newsletter_status in %s)
            """;

    private final Mails mails;
    private final Duration staleAfter;

    public RecipientTable(Mails mails, Duration staleAfter) {
        this.mails = mails;
        this.staleAfter = staleAfter;
    }

    public Mails mails() {
        return mails;
    }

    @Override
    public Class<RowcallRecipient> entity() {
        return RowcallRecipient.class;
    }

    @Override
    public Columns columns() {
        return COLUMNS;
    }

    @Override
    public Statuses statuses() {
        return STATUSES;
    }

    @Override
    public LaneOrder laneOrder() {
        return LaneOrder.IN_TURN;
    }

    @Override
    public String contentSelection() {
        return "r.email, r.name, r.fields, r.lastError";
    }

    @Override
    public Optional<Lane> open(Tx tx, long lane) {
        return tx.jpa().createQuery(OPEN, RowcallNewsletter.class).setParameter("id", lane).getResultList().stream()
                .findFirst()
                .map(newsletter -> new OpenNewsletter(withToken(tx, newsletter), mails));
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

    @Override
    public Optional<String> opensAtSql(Tx tx, String lane) {
        return Optional.of(OPENS_AT.formatted(tx.table("newsletter"), lane, RowcallNewsletter.SENDING));
    }

    @Override
    public Map<String, String> requiredColumns() {
        return Map.of("newsletter_id", "0", "newsletter_recipient_email", "''");
    }

    @Override
    public boolean deletesDone() {
        return false;
    }

    @Override
    public Duration staleAfter() {
        return staleAfter;
    }
}
