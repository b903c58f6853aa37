package dev.rowcall.newsletter.store;

import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.newsletter.RecipientStatus;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads, retries and deletes recipients. */
public final class RecipientRepository extends Repository {

    static final String SELECT = """
            select newsletter_recipient_id, newsletter_id, newsletter_recipient_email, newsletter_recipient_name,
                newsletter_recipient_status, newsletter_recipient_status_date, attempts, last_error
            from {newsletter_recipient} where\s""";

    private static final String FAILED = SELECT + """
            newsletter_recipient_status = 'FAILED' and newsletter_id = ? and newsletter_recipient_id > ?
            order by newsletter_recipient_id limit ?
            """;
    private static final String UNSENT = """
            select newsletter_recipient_id, newsletter_recipient_email, newsletter_recipient_name, newsletter_recipient_fields
            from {newsletter_recipient} where newsletter_id = ? and newsletter_recipient_status = 'NOT_SENT'
            order by newsletter_recipient_id
            """;
    private static final String END = """
            update {newsletter_recipient} set newsletter_recipient_status = ?, newsletter_recipient_status_date = {now},
                attempts = attempts + 1, last_error = ?
            where newsletter_recipient_id = ?
            """;
    private static final String RETRY_FAILED = """
            update {newsletter_recipient} set newsletter_recipient_status = 'NOT_SENT',
                newsletter_recipient_status_date = {now}, run_at = {now}, attempts = 0, crashes = 0
            where newsletter_id = ? and newsletter_recipient_status = 'FAILED'
              and exists (select 1 from {newsletter} n where n.newsletter_id = ? and n.newsletter_status <> 'CANCELLED')
            """;
    private static final String RETRY_DEFERRED = """
            update {newsletter_recipient} set run_at = {now}
            where newsletter_recipient_status = 'NOT_SENT' and newsletter_id = ? and run_at > {now} and last_error is not null
            """;
    private static final Pattern OUR_EXCEPTION =
            Pattern.compile("^(dev\\.rowcall\\.[\\w.]+|java\\.lang\\.IllegalStateException): ");

    private record Snapshot(
            long id,
            long newsletterId,
            String email,
            Optional<String> name,
            RecipientStatus status,
            Optional<Instant> statusDate,
            int attempts,
            Optional<String> lastError)
            implements RecipientInfo {}

    public RecipientRepository(Transaction tx) {
        super(tx);
    }

    /** The latest newsletter's first. */
    public List<RecipientInfo> find(List<Long> ids) {
        return sql.query(
                SELECT + "newsletter_recipient_id {in ?} order by newsletter_id desc",
                RecipientRepository::read,
                Sql.ids(ids));
    }

    public List<RecipientInfo> failed(long newsletter, long afterId, int limit) {
        return sql.query(FAILED, RecipientRepository::read, newsletter, afterId, limit);
    }

    public List<Long> some(long newsletter, int limit) {
        return sql.numbers(
                "select newsletter_recipient_id from {newsletter_recipient} where newsletter_id = ? limit ?",
                newsletter,
                limit);
    }

    /** For the test kit, by id. */
    public Map<Long, Addressee> unsent(long newsletter) {
        Map<Long, Addressee> unsent = new LinkedHashMap<>();
        sql.forEach(
                UNSENT,
                row -> unsent.put(row.number(1), new Addressee(row.text(2), row.textOrNull(3), row.textOrNull(4))),
                newsletter);
        return unsent;
    }

    /** For the test kit, which claims nothing. */
    public void end(long id, RecipientStatus status, @Nullable String reason) {
        sql.update(END, status.name(), reason, id);
    }

    public int retryFailed(long newsletter) {
        return sql.update(RETRY_FAILED, newsletter, newsletter);
    }

    public int retryDeferred(long newsletter) {
        return sql.update(RETRY_DEFERRED, newsletter);
    }

    public int delete(List<Long> ids) {
        return sql.update(
                "{delete from newsletter_recipient by id} where newsletter_recipient_id {in ?}", Sql.ids(ids));
    }

    static RecipientInfo read(ResultRow row) throws SQLException {
        String status = row.textOrNull(5);
        return new Snapshot(
                row.number(1),
                row.number(2),
                row.text(3),
                Optional.ofNullable(row.textOrNull(4)),
                Stream.of(RecipientStatus.values())
                        .filter(known -> known.name().equals(status))
                        .findFirst()
                        .orElse(RecipientStatus.UNKNOWN),
                Optional.ofNullable(row.timeOrNull(6)),
                row.integer(7),
                Optional.ofNullable(row.textOrNull(8)).map(RecipientRepository::reason));
    }

    /** A stored error as one line for people. */
    static String reason(String lastError) {
        return OUR_EXCEPTION.matcher(lastError.lines().findFirst().orElse("")).replaceFirst("");
    }
}
