package dev.rowcall.newsletter.table;

import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.newsletter.RecipientStatus;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and erases single recipients. */
public final class Recipients {
    private static final Pattern OUR_EXCEPTION =
            Pattern.compile("^(dev\\.rowcall\\.[\\w.]+|java\\.lang\\.IllegalStateException): ");
    private static final String COLUMNS = """
            newsletter_recipient_id, newsletter_id, newsletter_recipient_email, newsletter_recipient_name,
            newsletter_recipient_status, newsletter_recipient_status_date, attempts, last_error""";

    /** One look-up per newsletter, since the index of addresses begins with it. */
    private static final String BY_ADDRESS = """
            select (select r.newsletter_recipient_id from %s r
                    where r.newsletter_id = n.newsletter_id and %s = lower(cast(? as varchar(1000))))
            from %s n
            """;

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

    private Recipients() {}

    /** Takes SQL from WHERE on. */
    public static List<RecipientInfo> where(Tx tx, String condition, Object... arguments) {
        return tx.query(
                "select " + COLUMNS + " from " + tx.table("newsletter_recipient") + " where " + condition,
                Recipients::read,
                arguments);
    }

    static List<RecipientInfo> find(Tx tx, Mailbox address) {
        return where(
                tx, tx.isOneOf("newsletter_recipient_id") + " order by newsletter_id desc", (Object) ids(tx, address));
    }

    static long erase(Tx tx, Mailbox address) {
        SuppressionList.erase(tx, address.address());
        return tx.update(
                "delete from " + tx.table("newsletter_recipient") + " where " + tx.isOneOf("newsletter_recipient_id"),
                (Object) ids(tx, address));
    }

    private static long[] ids(Tx tx, Mailbox address) {
        String sql = BY_ADDRESS.formatted(
                tx.table("newsletter_recipient"), tx.dialect().recipientKey(), tx.table("newsletter"));
        return address.spellings().stream()
                .flatMap(spelling -> tx.query(sql, row -> row.getLong(1), spelling).stream())
                .mapToLong(Long::longValue)
                .filter(id -> id != 0)
                .toArray();
    }

    private static RecipientInfo read(ResultSet row) throws SQLException {
        String status = row.getString(5);
        return new Snapshot(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                Optional.ofNullable(row.getString(4)),
                Stream.of(RecipientStatus.values())
                        .filter(known -> known.name().equals(status))
                        .findFirst()
                        .orElse(RecipientStatus.UNKNOWN),
                Optional.ofNullable(Tx.nullableInstant(row, 6)),
                row.getInt(7),
                Optional.ofNullable(row.getString(8)).map(Recipients::reason));
    }

    /** A stored error as one line for people. */
    static String reason(String lastError) {
        return OUR_EXCEPTION.matcher(lastError.lines().findFirst().orElse("")).replaceFirst("");
    }
}
