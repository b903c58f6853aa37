package dev.rowcall.inspect;

import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.newsletter.table.Recipients;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
    private static final String LATEST_SENT = """
        select newsletter_recipient_status_date from %s
        where newsletter_recipient_status = 'SENT' and newsletter_id = ? and newsletter_recipient_status_date is not null
        order by newsletter_recipient_status desc, newsletter_id desc, newsletter_recipient_id desc limit 10000
        """;

    private static final int FEWEST_FOR_AN_ESTIMATE = 10;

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

    /** The stored status trails the recipients by a moment, so it is worked out from them. */
    public String status(RecipientCounts counts) {
        boolean started = Set.of("NOT_SENT", "PROCESSING", "SENT").contains(status);
        if (!started || counts.total() == 0) {
            return status;
        }
        return counts.open() == 0 ? "SENT" : counts.open() < counts.total() ? "PROCESSING" : status;
    }

    /** At the pace of the later half of the latest mails, which leaves out a slow start and mails sent out of turn. */
    public Optional<Duration> timeFor(Tx tx, long recipients) {
        List<Instant> latest =
                tx
                        .query(LATEST_SENT.formatted(tx.table("newsletter_recipient")), row -> Tx.instant(row, 1), id)
                        .stream()
                        .filter(time -> sendAt == null || !time.isBefore(sendAt))
                        .sorted(Comparator.reverseOrder())
                        .toList();
        int half = latest.size() / 2;
        return half < FEWEST_FOR_AN_ESTIMATE || recipients <= 0
                ? Optional.empty()
                : Optional.of(Duration.between(latest.get(half), tx.now())
                        .multipliedBy(recipients)
                        .dividedBy(half)
                        .plusSeconds(1));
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
