package dev.rowcall.inspect;

import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.newsletter.RecipientStatus;
import dev.rowcall.newsletter.table.Recipients;
import dev.rowcall.store.Tx;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A newsletter's own row, and bounded look-ups of its recipients. */
public record NewsletterState(
        long id,
        String subject,
        String status,
        @Nullable Instant statusDate,
        @Nullable Instant sendAt,
        @Nullable String stall) {
    /** A count that reaches this stands for "at least so many". */
    public static final int CAP = 1_000_000;

    private static final String SELECT = """
            select newsletter_id, coalesce(newsletter_subject, ?), newsletter_status, newsletter_status_date, newsletter_send_at, newsletter_stall
            from %s where newsletter_id <= ? order by newsletter_id desc limit %d
            """;
    private static final String COUNT = """
            select count(*) from (select 1 as one from %s where newsletter_recipient_status = '%s' and newsletter_id = ? %s limit %d) capped
            """;

    public static List<NewsletterState> upTo(Tx tx, long id, int limit, String defaultSubject) {
        return tx.query(
                SELECT.formatted(tx.table("newsletter"), limit),
                row -> new NewsletterState(
                        row.getLong(1),
                        row.getString(2),
                        String.valueOf(row.getString(3)),
                        Tx.nullableInstant(row, 4),
                        Tx.nullableInstant(row, 5),
                        row.getString(6)),
                defaultSubject,
                id);
    }

    /** How many newsletters share the sender now. */
    public static long beingSent(Tx tx) {
        return tx.first(
                        "select count(*) from " + tx.table("newsletter") + " where newsletter_status = 'PROCESSING'",
                        row -> row.getLong(1))
                .orElseThrow();
    }

    /** Each order is that of the status's own index, which keeps the planner from reading all recipients by address. */
    public long count(Tx tx, RecipientStatus wanted) {
        String order = switch (wanted) {
            case NOT_SENT -> "order by run_at, newsletter_recipient_id";
            case PROCESSING -> "order by lease_id";
            default -> "order by newsletter_recipient_status, newsletter_id, newsletter_recipient_id";
        };
        return tx.first(
                        COUNT.formatted(tx.table("newsletter_recipient"), wanted, order, CAP),
                        row -> row.getLong(1),
                        id)
                .orElseThrow();
    }

    public List<RecipientInfo> failures(Tx tx, long after, int limit) {
        return Recipients.where(
                tx,
                "newsletter_recipient_status = 'FAILED' and newsletter_id = ? and newsletter_recipient_id > ? order by newsletter_recipient_id limit "
                        + limit,
                id,
                after);
    }
}
