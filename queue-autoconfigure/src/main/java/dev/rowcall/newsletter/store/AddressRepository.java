package dev.rowcall.newsletter.store;

import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.ValueRows;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The statements that go by a recipient's address, through the unique index on it. */
public class AddressRepository extends Repository {

    private static final String INSERT = """
            insert into {newsletter_recipient} (newsletter_id, newsletter_recipient_email, newsletter_recipient_name,
                newsletter_recipient_fields)
            values {rows ?} {if absent}
            """;

    private static final String INSERT_SKIPPED = """
            insert into {newsletter_recipient} (newsletter_id, newsletter_recipient_email, last_error, newsletter_recipient_status)
            values {rows ?} {if absent}
            """;

    private static final String ANY_SKIPPED = """
            select 1 from {newsletter_recipient} where newsletter_recipient_status = 'SKIPPED' and newsletter_id = ?
            order by {fixed newsletter_recipient_status, newsletter_id,} newsletter_recipient_id limit 1
            """;

    /** The concatenation keeps a planner off the indexes of statuses. */
    private static final String SKIP = """
            update {newsletter_recipient by id} set newsletter_recipient_status = 'SKIPPED', newsletter_recipient_status_date = {now},
                last_error = ?
            where newsletter_recipient_id {in ?} and concat(newsletter_recipient_status, '') in ('NOT_SENT', 'FAILED')
            """;

    private static final String AMONG =
            "select newsletter_recipient_id from {newsletter_recipient} where newsletter_id = ? and %s {in ?}";

    private static final String FIRST = """
            select newsletter_recipient_id, newsletter_recipient_email, newsletter_recipient_name, newsletter_recipient_fields
            from {newsletter_recipient} where newsletter_id = ? and coalesce(newsletter_recipient_status, '') <> 'SKIPPED' order by %s limit 1
            """;
    private static final String PAGE = RecipientRepository.SELECT
            + "newsletter_id = ? and %1$s %2$s lower({? as varchar(1000)}) order by %1$s limit ?";

    /** One look-up per newsletter, since the index begins with it. */
    private static final String IDS = """
            select (select r.newsletter_recipient_id from {newsletter_recipient} r
                    where r.newsletter_id = n.newsletter_id and %s = lower({? as varchar(1000)}))
            from {newsletter} n
            """;

    private final String indexed;

    /** Takes the address in lower case, as the index has it. */
    public AddressRepository(Transaction tx, String indexed) {
        super(tx);
        this.indexed = indexed;
    }

    /** Inserts, in order, those whose address the newsletter does not have yet, and returns their addresses. */
    public Set<String> insert(long newsletter, List<Addressee> recipients) {
        return ValueRows.of(recipients, to -> new Object[] {newsletter, to.email(), to.name(), to.fields()}).stream()
                .flatMap(some -> insertAllButDuplicates(INSERT, some).stream())
                .map(row -> String.valueOf(row.get(1)))
                .collect(Collectors.toSet());
    }

    /** One duplicate undoes its whole statement, and does not say which row it is. Returns the rows that were inserted. */
    private List<List<@Nullable Object>> insertAllButDuplicates(String insert, ValueRows some) {
        if (sql.insertIfAbsent(insert, some)) {
            return some.rows();
        }
        return some.rows().size() == 1
                ? List.of()
                : some.halves().stream()
                        .flatMap(half -> insertAllButDuplicates(insert, half).stream())
                        .toList();
    }

    /** Each with its reason, unless the newsletter has the address. */
    public final void insertSkipped(long newsletter, Map<String, String> reasons) {
        ValueRows.of(List.copyOf(reasons.entrySet()), row ->
                        new Object[] {newsletter, row.getKey(), sql.encoding().approximate(row.getValue()), "SKIPPED"})
                .forEach(some -> insertAllButDuplicates(INSERT_SKIPPED, some));
    }

    /** Deletes those that an import has left out, so that they can be added after all. */
    public final void forgetSkipped(long newsletter, List<String> addresses) {
        if (!addresses.isEmpty() && sql.exists(ANY_SKIPPED, newsletter)) {
            List<Long> ids = among(
                    newsletter, addresses, " and concat(newsletter_recipient_status, '') = 'SKIPPED' and attempts = 0");
            if (!ids.isEmpty()) {
                new RecipientRepository(tx).delete(ids);
            }
        }
    }

    public final void skipIfUnsent(long newsletter, List<String> addresses, String reason) {
        List<Long> ids = among(newsletter, addresses, "");
        if (!ids.isEmpty()) {
            sql.update(SKIP, reason, Sql.ids(ids));
        }
    }

    private List<Long> among(long newsletter, List<String> addresses, String condition) {
        List<String> lowerCase = addresses.stream()
                .map(address -> address.toLowerCase(Locale.ROOT))
                .toList();
        return sql.latest().numbers(AMONG.formatted(indexed) + condition, newsletter, Sql.texts(lowerCase));
    }

    /** The recipient whose address comes first among those not skipped, and its id. */
    public final Optional<Map.Entry<Long, Addressee>> first(long newsletter) {
        return sql.first(
                FIRST.formatted(indexed),
                row -> Map.entry(row.number(1), new Addressee(row.text(2), row.textOrNull(3), row.textOrNull(4))),
                newsletter);
    }

    /** In the order of the addresses, from the beginning if none is given. */
    public final List<RecipientInfo> pageAfter(long newsletter, @Nullable String address, int limit) {
        return sql.query(
                PAGE.formatted(indexed, address == null ? ">=" : ">"),
                RecipientRepository::read,
                newsletter,
                Objects.toString(address, ""),
                limit);
    }

    /** The recipients with one of these spellings of an address, in all newsletters. */
    public final List<Long> ids(Collection<String> spellings) {
        return spellings.stream()
                .flatMap(spelling -> sql.numbers(IDS.formatted(indexed), spelling).stream())
                .filter(id -> id != 0)
                .toList();
    }
}
