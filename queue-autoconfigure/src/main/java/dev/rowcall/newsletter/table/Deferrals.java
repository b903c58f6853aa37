package dev.rowcall.newsletter.table;

import dev.rowcall.store.Tx;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * The recipients of a newsletter who wait because a try has failed.
 *
 * @param count those whose next try is still to come
 * @param refused those who wait for evidence, whether they are due or not
 * @param why the reason of the one who is due next
 */
public record Deferrals(long count, long refused, Optional<Instant> until, Optional<String> why) {

    private static final String WAITING = "newsletter_recipient_status = 'NOT_SENT' and newsletter_id = ?";

    /** The last in line come first, since that is where a failed try puts a recipient. */
    private static final String COUNTS = """
            select count(case when last_error is not null and run_at > ? then 1 end), count(case when %s then 1 end)
            from (select run_at, last_error from %s where %s order by run_at desc, newsletter_recipient_id desc limit %d) waiting
            """;

    /** Looks at the last {@code most} in line. */
    public static Deferrals read(Tx tx, long id, int most) {
        Instant now = tx.now();
        String table = tx.table("newsletter_recipient");
        Optional<Map.Entry<Instant, String>> next = tx.first(
                "select run_at, last_error from " + table + " where " + WAITING
                        + " and run_at > ? and last_error is not null"
                        + " order by run_at, newsletter_recipient_id limit 1",
                row -> Map.entry(Tx.instant(row, 1), Recipients.reason(row.getString(2))),
                id,
                now);
        return tx.first(
                        COUNTS.formatted(RefusedRecipients.isRefused(), table, WAITING, most),
                        row -> new Deferrals(
                                row.getLong(1),
                                row.getLong(2),
                                next.map(Map.Entry::getKey),
                                next.map(Map.Entry::getValue)),
                        now,
                        id)
                .orElseThrow();
    }

    static int retryNow(Tx tx, long id) {
        Instant now = tx.now();
        return tx.update(
                "update " + tx.table("newsletter_recipient") + " set run_at = ? where " + WAITING
                        + " and run_at > ? and last_error is not null",
                now,
                id,
                now);
    }
}
