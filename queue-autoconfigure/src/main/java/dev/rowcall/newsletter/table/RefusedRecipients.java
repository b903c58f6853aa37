package dev.rowcall.newsletter.table;

import dev.rowcall.newsletter.relay.LastReply;
import dev.rowcall.newsletter.relay.Standing;
import dev.rowcall.store.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Reads and writes the rows of recipients whom the relay has refused. Their standing is in {@code last_error}. */
final class RefusedRecipients {

    /** The search for probes and the count of who is left read so many recipients at most. */
    private static final int MOST_READ = 100_000;

    private static final String NEXT_IN_LINE = """
            (select newsletter_recipient_id, attempts, last_error from %s
             where newsletter_recipient_status = 'NOT_SENT' and newsletter_id = ?
             order by run_at, newsletter_recipient_id limit %d) waiting
            """;

    private static final String IS_REFUSED = "(%s or %s)".formatted(has(Standing.REFUSED), has(Standing.SUSPECT));
    private static final String IS_UNTRIED =
            "attempts = %d and (last_error is null or not " + IS_REFUSED.replace("%", "%%") + ")";

    /** Who is left of a newsletter, apart from those who wait for a retry. */
    record Left(long untried, long refused) {}

    private RefusedRecipients() {}

    /** Leaves a standing alone that someone has confirmed meanwhile. */
    static int record(Tx tx, long id, LastReply reply) {
        return tx.update(
                "update " + table(tx)
                        + " set last_error = ? where newsletter_recipient_id = ? and (last_error is null or not "
                        + has(Standing.CONFIRMED) + ")",
                storable(tx, reply),
                id);
    }

    /** Gives waiting recipients a new standing and this place in line. */
    static int[] judge(Tx tx, Map<Long, LastReply> standings, Instant runAt) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        new TreeMap<>(standings).forEach((id, reply) -> rows.add(new Object[] {runAt, storable(tx, reply), id}));
        return tx.batch(
                "update " + table(tx) + " set run_at = ?, last_error = ? where newsletter_recipient_id = ? and "
                        + stillWaits(),
                rows);
    }

    /** Gives waiting recipients this place in line. */
    static int move(Tx tx, List<Long> ids, Instant runAt) {
        return tx.update(
                "update " + table(tx) + " set run_at = ? where " + tx.isOneOf("newsletter_recipient_id") + " and "
                        + stillWaits(),
                runAt,
                Tx.array(ids));
    }

    /** Recipients from all over the list, since neighbours often share a domain and with it a refusal. */
    static List<Long> someUntried(Tx tx, long newsletter, int count) {
        return tx.query(
                "select newsletter_recipient_id from " + nextInLine(tx) + " where " + IS_UNTRIED.formatted(0)
                        + " order by mod(mod(newsletter_recipient_id, 1000003) * cast(? as bigint), 1000003) limit "
                        + count,
                row -> row.getLong(1),
                newsletter,
                ThreadLocalRandom.current().nextLong(1_000, 1_000_000));
    }

    static Left left(Tx tx, long newsletter) {
        String counts = "select count(case when %s then 1 end), count(case when %s then 1 end) from %s";
        String claimed = table(tx) + " where newsletter_recipient_status = 'PROCESSING' and newsletter_id = ?";
        // A claim has counted the attempt that it is for.
        String both = counts.formatted(IS_UNTRIED.formatted(0), IS_REFUSED, nextInLine(tx)) + " union all "
                + counts.formatted(IS_UNTRIED.formatted(1), IS_REFUSED, claimed);
        return tx.query(both, row -> new Left(row.getLong(1), row.getLong(2)), newsletter, newsletter).stream()
                .reduce(new Left(0, 0), (a, b) -> new Left(a.untried() + b.untried(), a.refused() + b.refused()));
    }

    static boolean anySent(Tx tx, long newsletter) {
        return tx.first(
                        "select newsletter_recipient_id from " + table(tx)
                                + " where newsletter_recipient_status = 'SENT' and newsletter_id = ?"
                                + " order by newsletter_recipient_status, newsletter_id, newsletter_recipient_id limit 1",
                        row -> row.getLong(1),
                        newsletter)
                .isPresent();
    }

    /** Fails all who are refused. One that a node has in hand fails at its next claim, unless that mail is accepted. */
    static long failAll(Tx tx, long newsletter) {
        String refused = " where newsletter_id = ? and " + IS_REFUSED + " and newsletter_recipient_status = ";
        String reply = "substring(last_error from position(': ' in last_error) + 2)";
        String setError = "update " + table(tx) + " set last_error = cast(? as varchar(100)) || " + reply;
        return (long) tx.update(setError + refused + "'PROCESSING'", Standing.CONFIRMED.describe(""), newsletter)
                + tx.update(
                        setError
                                + ", attempts = attempts + 1, newsletter_recipient_status = 'FAILED', newsletter_recipient_status_date = "
                                + tx.dialect().now() + refused + "'NOT_SENT'",
                        "Failed on request. The relay had refused the mail: ",
                        newsletter);
    }

    /** SQL that is true for a recipient whom {@link #failAll} would fail. */
    static String isRefused() {
        return IS_REFUSED;
    }

    /** The concatenation leaves a planner only the primary key. */
    private static String stillWaits() {
        return "newsletter_recipient_status || '' = 'NOT_SENT'";
    }

    private static String has(Standing standing) {
        return "last_error like '" + standing.describe("%") + "'";
    }

    private static String storable(Tx tx, LastReply reply) {
        return tx.encoding().approximate(reply.text().replace('\0', ' '));
    }

    private static String nextInLine(Tx tx) {
        return NEXT_IN_LINE.formatted(table(tx), MOST_READ);
    }

    private static String table(Tx tx) {
        return tx.table("newsletter_recipient");
    }
}
