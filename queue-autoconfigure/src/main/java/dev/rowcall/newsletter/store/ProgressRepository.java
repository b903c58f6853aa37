package dev.rowcall.newsletter.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads how far newsletters have come. The statements are worded to leave the planner one index, whatever its statistics say. */
public final class ProgressRepository extends Repository {

    private static final String STATES = """
            select newsletter_id, newsletter_subject, newsletter_status, newsletter_status_date, newsletter_send_at,
                newsletter_stall
            from {newsletter} where newsletter_id <= ? order by newsletter_id desc limit ?
            """;
    private static final String SHARES = """
            select newsletter_recipient_status, processed_by, count(*) from {newsletter_recipient}
            where newsletter_id = ? group by newsletter_recipient_status, processed_by
            """;
    private static final String COUNT = """
            (select count(*) from (select 1 as one from {newsletter_recipient}
             where newsletter_recipient_status = '%s' and newsletter_id = ? order by %s limit ?) capped)""";
    private static final String BY_END = "{fixed newsletter_recipient_status, newsletter_id,} newsletter_recipient_id";
    private static final List<String> COUNTS = List.of(
            COUNT.formatted("NOT_SENT", "run_at, newsletter_recipient_id"),
            COUNT.formatted("PROCESSING", "lease_id"),
            COUNT.formatted("SENT", BY_END),
            COUNT.formatted("FAILED", BY_END),
            COUNT.formatted("SKIPPED", BY_END));
    private static final String ALL_COUNTS =
            "select " + String.join(", ", COUNTS) + " from {newsletter} where newsletter_id = ?";

    /** The last in line come first, since that is where a failed try puts a recipient. */
    private static final String DEFERRED = """
            select count(case when last_error is not null and run_at > {now} then 1 end), count(case when %s then 1 end)
            from (select run_at, last_error from {newsletter_recipient}
                  where newsletter_recipient_status = 'NOT_SENT' and newsletter_id = ?
                  order by run_at desc, newsletter_recipient_id desc limit ?) waiting
            """.formatted(RefusalRepository.IS_REFUSED);

    private static final String NEXT_DEFERRED = """
            select run_at, last_error from {newsletter_recipient}
            where newsletter_recipient_status = 'NOT_SENT' and newsletter_id = ? and run_at > {now} and last_error is not null
            order by run_at, newsletter_recipient_id limit 1
            """;
    private static final String LATEST_SENT = """
            select newsletter_recipient_status_date from {newsletter_recipient}
            where newsletter_recipient_status = 'SENT' and newsletter_id = ? and newsletter_recipient_status_date is not null
            order by {fixed newsletter_recipient_status desc, newsletter_id desc,} newsletter_recipient_id desc limit 10000
            """;
    private static final String RUNNING =
            "select newsletter_id from {newsletter_recipient} where newsletter_recipient_status = 'PROCESSING' limit 20000";
    private static final String ANY_ENDED = """
            select newsletter_recipient_status from {newsletter_recipient}
            where newsletter_id = ? and newsletter_recipient_status in ('SENT', 'FAILED')
            order by newsletter_recipient_status limit 1
            """;
    private static final String STALLED = """
            select count(*) from {newsletter}
            where newsletter_status in ('NOT_SENT', 'PROCESSING') and newsletter_stall is not null
            """;

    /** How many of a newsletter's recipients have a status, and were last in the hands of one node. */
    public record Share(String status, @Nullable String node, long count) {}

    public ProgressRepository(Transaction tx) {
        super(tx);
    }

    /** From this id down. */
    public List<NewsletterState> upTo(long id, int limit, String defaultSubject) {
        return sql.query(
                STATES,
                row -> new NewsletterState(
                        row.number(1),
                        Objects.toString(row.textOrNull(2), defaultSubject),
                        String.valueOf(row.textOrNull(3)),
                        row.timeOrNull(4),
                        row.timeOrNull(5),
                        row.textOrNull(6)),
                id,
                limit);
    }

    public Optional<NewsletterState> find(long id, String defaultSubject) {
        return upTo(id, 1, defaultSubject).stream()
                .filter(found -> found.id() == id)
                .findFirst();
    }

    /** It reads every recipient. */
    public List<Share> shares(long id) {
        return sql.query(
                SHARES, row -> new Share(String.valueOf(row.textOrNull(1)), row.textOrNull(2), row.number(3)), id);
    }

    public RecipientCounts counts(long id, int cap) {
        Object[] arguments = Stream.concat(COUNTS.stream().flatMap(count -> Stream.<Object>of(id, cap)), Stream.of(id))
                .toArray();
        return sql.first(
                        ALL_COUNTS,
                        row -> new RecipientCounts(
                                row.number(1) + row.number(2), row.number(3), row.number(4), row.number(5), cap),
                        arguments)
                .orElse(new RecipientCounts(0, 0, 0, 0, cap));
    }

    /** Looks at the last {@code most} in line. */
    public Deferrals deferrals(long id, int most) {
        Optional<Map.Entry<Instant, String>> next =
                sql.first(NEXT_DEFERRED, row -> Map.entry(row.time(1), RecipientRepository.reason(row.text(2))), id);
        return sql.query(
                        DEFERRED,
                        row -> new Deferrals(
                                row.number(1),
                                row.number(2),
                                next.map(Map.Entry::getKey),
                                next.map(Map.Entry::getValue)),
                        id,
                        most)
                .get(0);
    }

    /** When the last few thousand mails in the list were sent. */
    public List<Instant> latestSent(long id) {
        return sql.query(LATEST_SENT, row -> row.time(1), id);
    }

    /** The newsletters that have claimed recipients. With DISTINCT, the planner might read all recipients by address. */
    public Set<Long> running() {
        return Set.copyOf(sql.numbers(RUNNING));
    }

    public boolean anyEnded(long id) {
        return sql.exists(ANY_ENDED, id);
    }

    public long stalled() {
        return sql.numbers(STALLED).get(0);
    }
}
