package dev.rowcall.newsletter.store;

import dev.rowcall.newsletter.RecipientInfo;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements that go by a recipient's address, through the unique index on it. */
public class AddressRepository {

    private static final String INSERT = """
            insert into {newsletter_recipient} (newsletter_id, newsletter_recipient_email, newsletter_recipient_name,
                newsletter_recipient_fields)
            values {rows ?} {if absent}
            """;

    /** The concatenation keeps a planner off the indexes of statuses. */
    private static final String SKIP = """
            update {newsletter_recipient by id} set newsletter_recipient_status = 'SKIPPED', newsletter_recipient_status_date = {now}
            where newsletter_recipient_id {in ?} and concat(newsletter_recipient_status, '') in ('NOT_SENT', 'FAILED')
            """;

    private static final String AMONG =
            "select newsletter_recipient_id from {newsletter_recipient} where newsletter_id = ? and %s {in ?}";

    private static final String FIRST = """
            select newsletter_recipient_id, newsletter_recipient_email, newsletter_recipient_name, newsletter_recipient_fields
            from {newsletter_recipient} where newsletter_id = ? order by %s limit 1
            """;
    private static final String PAGE = RecipientRepository.SELECT
            + "newsletter_id = ? and %1$s %2$s lower({? as varchar(1000)}) order by %1$s limit ?";

    /** One look-up per newsletter, since the index begins with it. */
    private static final String IDS = """
            select (select r.newsletter_recipient_id from {newsletter_recipient} r
                    where r.newsletter_id = n.newsletter_id and %s = lower({? as varchar(1000)}))
            from {newsletter} n
            """;

    final Sql sql;
    private final String indexed;

    /** Takes the address in lower case, as the index has it. */
    AddressRepository(Sql sql, String indexed) {
        this.sql = sql;
        this.indexed = indexed;
    }

    /** Inserts, in order, those whose address the newsletter does not have yet, and returns their addresses. */
    public Set<String> insert(long newsletter, List<Addressee> recipients) {
        return ValueRows.of(recipients, to -> new Object[] {newsletter, to.email(), to.name(), to.fields()}).stream()
                .flatMap(this::insertAllButDuplicates)
                .map(row -> String.valueOf(row.get(1)))
                .collect(Collectors.toSet());
    }

    /** One duplicate undoes its whole statement, and does not say which row it is. Returns the rows that were inserted. */
    private Stream<List<@Nullable Object>> insertAllButDuplicates(ValueRows some) {
        if (sql.insertIfAbsent(INSERT, some)) {
            return some.rows().stream();
        }
        return some.rows().size() == 1 ? Stream.empty() : some.halves().stream().flatMap(this::insertAllButDuplicates);
    }

    public final void skipIfUnsent(long newsletter, List<String> addresses) {
        List<String> lowerCase = addresses.stream()
                .map(address -> address.toLowerCase(Locale.ROOT))
                .toList();
        List<Long> ids = sql.latest().numbers(AMONG.formatted(indexed), newsletter, Sql.texts(lowerCase));
        if (!ids.isEmpty()) {
            sql.update(SKIP, Sql.ids(ids));
        }
    }

    /** The recipient whose address comes first, and its id. */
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
