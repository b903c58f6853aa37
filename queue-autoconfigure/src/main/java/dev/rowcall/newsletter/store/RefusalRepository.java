package dev.rowcall.newsletter.store;

import dev.rowcall.newsletter.relay.LastReply;
import dev.rowcall.newsletter.relay.Standing;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/** Reads and writes the rows of recipients whom the relay has refused. Their {@link Standing} is in {@code last_error}. */
public final class RefusalRepository extends Repository {

    static final String IS_REFUSED = "(" + has(Standing.REFUSED) + " or " + has(Standing.SUSPECT) + ")";

    private static final String NOT_REFUSED = "(last_error is null or not " + IS_REFUSED + ")";

    /** The search for probes and the count of who is left read this far at most. */
    private static final String NEXT_IN_LINE = """
            (select newsletter_recipient_id, attempts, last_error from {newsletter_recipient}
             where newsletter_recipient_status = 'NOT_SENT' and newsletter_id = ?
             order by run_at, newsletter_recipient_id limit 100000) waiting
            """;

    /** The concatenation leaves a planner only the primary key. */
    private static final String STILL_WAITS = "concat(newsletter_recipient_status, '') = 'NOT_SENT'";

    private static final String RECORD = """
            update {newsletter_recipient} set last_error = ?
            where newsletter_recipient_id = ? and (last_error is null or not %s)
            """.formatted(has(Standing.CONFIRMED));
    private static final String JUDGE =
            "update {newsletter_recipient} set run_at = ?, last_error = ? where newsletter_recipient_id = ? and "
                    + STILL_WAITS;
    private static final String MOVE =
            "update {newsletter_recipient by id} set run_at = ? where newsletter_recipient_id {in ?} and "
                    + STILL_WAITS;
    private static final String SOME_UNTRIED = """
            select newsletter_recipient_id from %s where attempts = 0 and %s
            order by mod(mod(newsletter_recipient_id, 1000003) * {? as decimal(19)}, 1000003) limit ?
            """.formatted(NEXT_IN_LINE, NOT_REFUSED);

    /** A claim has counted the attempt that it is for. */
    private static final String LEFT = """
            select count(case when attempts = 0 and %1$s then 1 end), count(case when %2$s then 1 end) from %3$s
            union all
            select count(case when attempts = 1 and %1$s then 1 end), count(case when %2$s then 1 end)
            from {newsletter_recipient} where newsletter_recipient_status = 'PROCESSING' and newsletter_id = ?
            """.formatted(NOT_REFUSED, IS_REFUSED, NEXT_IN_LINE);

    private static final String ANY_SENT = """
            select newsletter_recipient_id from {newsletter_recipient}
            where newsletter_recipient_status = 'SENT' and newsletter_id = ?
            order by {fixed newsletter_recipient_status, newsletter_id,} newsletter_recipient_id limit 1
            """;
    private static final String RESTATE = """
            update {newsletter_recipient}
            set last_error = concat('%s', substring(last_error from position(': ' in last_error) + 2))%s
            where newsletter_id = ? and %s and newsletter_recipient_status = '%s'
            """;
    private static final String CONFIRM_CLAIMED =
            RESTATE.formatted(Standing.CONFIRMED.describe(""), "", IS_REFUSED, "PROCESSING");
    private static final String FAIL_WAITING = RESTATE.formatted(
            "Failed on request. The relay had refused the mail: ",
            ", attempts = attempts + 1, newsletter_recipient_status = 'FAILED', newsletter_recipient_status_date = {now}",
            IS_REFUSED,
            "NOT_SENT");

    /** Who is left of a newsletter, apart from those who wait for a retry. */
    public record Left(long untried, long refused) {}

    public RefusalRepository(Transaction tx) {
        super(tx);
    }

    /** Leaves a standing alone that someone has confirmed meanwhile. */
    public int record(long id, LastReply reply) {
        return sql.update(RECORD, sql.encoding().approximate(reply.text()), id);
    }

    /** Gives waiting recipients a new standing and this place in line. */
    public int[] judge(Map<Long, LastReply> standings, Instant runAt) {
        return sql.batch(JUDGE, new TreeMap<>(standings).entrySet(), each ->
                new Object[] {runAt, sql.encoding().approximate(each.getValue().text()), each.getKey()});
    }

    /** Gives waiting recipients this place in line. */
    public int move(List<Long> ids, Instant runAt) {
        return sql.update(MOVE, runAt, Sql.ids(ids));
    }

    /** Recipients from all over the list, since neighbours often share a domain and with it a refusal. */
    public List<Long> someUntried(long newsletter, int count) {
        return sql.numbers(SOME_UNTRIED, newsletter, ThreadLocalRandom.current().nextLong(1_000, 1_000_000), count);
    }

    public Left left(long newsletter) {
        return sql.query(LEFT, row -> new Left(row.number(1), row.number(2)), newsletter, newsletter).stream()
                .reduce(new Left(0, 0), (a, b) -> new Left(a.untried() + b.untried(), a.refused() + b.refused()));
    }

    public boolean anySent(long newsletter) {
        return sql.exists(ANY_SENT, newsletter);
    }

    /** Fails all who are refused. One that a node has in hand fails at its next claim, unless that mail is accepted. */
    public long failAll(long newsletter) {
        return (long) sql.update(CONFIRM_CLAIMED, newsletter) + sql.update(FAIL_WAITING, newsletter);
    }

    private static String has(Standing standing) {
        return "last_error like '" + standing.describe("%") + "'";
    }
}
