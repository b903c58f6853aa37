package dev.rowcall.inspect;

import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.store.Tx;

/** How many of a newsletter's recipients have each outcome, all from one moment. Each count stops at the cap. */
public record RecipientCounts(long open, long sent, long failed, long skipped, long cap) {

    /** Each order is that of the status's own index, which keeps the planner from reading all recipients by address. */
    private static final String COUNT = """
            (select count(*) from (select 1 as one from %s
             where newsletter_recipient_status = '%s' and newsletter_id = ? order by %s limit %d) capped)""";

    private static final String BY_END = "newsletter_recipient_status, newsletter_id, newsletter_recipient_id";

    public static RecipientCounts of(NewsletterInfo newsletter) {
        return new RecipientCounts(
                newsletter.notSent() + newsletter.processing(),
                newsletter.sent(),
                newsletter.failed(),
                newsletter.skipped(),
                Long.MAX_VALUE);
    }

    public static RecipientCounts read(Tx tx, long id, int cap) {
        String table = tx.table("newsletter_recipient");
        String counts = String.join(
                ", ",
                COUNT.formatted(table, "NOT_SENT", "run_at, newsletter_recipient_id", cap),
                COUNT.formatted(table, "PROCESSING", "lease_id", cap),
                COUNT.formatted(table, "SENT", BY_END, cap),
                COUNT.formatted(table, "FAILED", BY_END, cap),
                COUNT.formatted(table, "SKIPPED", BY_END, cap));
        return tx.first(
                        "select %s from %s where newsletter_id = ?".formatted(counts, tx.table("newsletter")),
                        row -> new RecipientCounts(
                                row.getLong(1) + row.getLong(2), row.getLong(3), row.getLong(4), row.getLong(5), cap),
                        id,
                        id,
                        id,
                        id,
                        id,
                        id)
                .orElseThrow();
    }

    public long total() {
        return open + sent + failed + skipped;
    }

    public boolean capped() {
        return Math.max(Math.max(open, sent), Math.max(failed, skipped)) >= cap;
    }

    public long percent() {
        return (total() - open) * 100 / Math.max(1, total());
    }
}
