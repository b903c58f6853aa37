package dev.rowcall.newsletter.store;

import dev.rowcall.engine.port.Content;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.QueueTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code newsletter_recipient} as a queue table. Each newsletter is a lane, open while it is being sent. */
public final class RecipientTable extends QueueTable {

    static final String QUEUE_LITERAL = "'" + Newsletters.QUEUE + "'";

    private static final Columns COLUMNS = new Columns(
            "newsletter_recipient",
            "newsletter_recipient_id",
            QUEUE_LITERAL,
            "newsletter_id",
            "newsletter_recipient_status",
            "newsletter_recipient_status_date",
            Map.of("newsletter_id", "0", "newsletter_recipient_email", "''"),
            Map.of("stop_requested", "cancel_requested"));
    private static final Statuses STATUSES =
            new Statuses("NOT_SENT", "SENT", "SKIPPED", List.of("NOT_SENT", "PROCESSING", "SENT", "FAILED", "SKIPPED"));
    private static final String OPENS_AT = """
            (select coalesce(n.newsletter_send_at, r.run_at) from {newsletter} n
             where n.newsletter_id = r.newsletter_id and %s)""".formatted(NewsletterRepository.SENDING);
    private static final Claiming CLAIMING =
            new Claiming(RowcallRecipient.class, LaneOrder.IN_TURN, "r.email, r.name, r.fields, r.lastError", OPENS_AT);

    /** Makes the mails of one newsletter. */
    @FunctionalInterface
    public interface Contents {
        Content of(long recipientId, Addressee to, @Nullable String lastError);
    }

    private final Function<StoredNewsletter, Contents> mails;

    public RecipientTable(Function<StoredNewsletter, Contents> mails, Duration staleAfter) {
        super(COLUMNS, STATUSES, CLAIMING, staleAfter);
        this.mails = mails;
    }

    @Override
    public Optional<OpenLane> open(Transaction tx, String queue, long lane) {
        return NewsletterStore.newsletters(tx).findIfDue(lane).map(newsletter -> {
            Contents contents = mails.apply(newsletter);
            return new OpenLane(
                    Objects.requireNonNullElse(newsletter.sendAt(), Instant.EPOCH),
                    (id, values) -> contents.of(
                            id,
                            new Addressee(Objects.toString(values.get(0), ""), (String) values.get(1), (String)
                                    values.get(2)),
                            (String) values.get(3)));
        });
    }

    @Override
    public String whyNoJobs() {
        return "takes recipients, not jobs. Add them through the Newsletters bean";
    }

    @Override
    public boolean settlesEach() {
        return true;
    }
}
