package dev.rowcall.store.postgresql;

import dev.rowcall.store.Inserts;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.Tx;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Set-based inserts, which take their rows as arrays and so are one statement whatever their number. */
final class PostgresInserts implements Inserts {

    private static final String TURNS = """
            insert into %s as k (order_key, queue, last_turn)
            select key, ?, count from unnest(?::text[], ?::int[]) given (key, count)
            on conflict (order_key, queue) do update set last_turn = k.last_turn + excluded.last_turn
            returning order_key, last_turn
            """;
    private static final String NEWSLETTER = """
            insert into %s (newsletter_content, newsletter_subject, newsletter_from, newsletter_template, newsletter_status)
            values (?, ?, ?, ?, 'DRAFT') on conflict (newsletter_id) do nothing returning newsletter_id
            """;
    private static final String STEP_PAST_PICKED_IDS = """
            select setval(name, greatest(nextval(name), (select max(newsletter_id) from %s)))
            from pg_get_serial_sequence(?, 'newsletter_id') name
            """;
    private static final String RECIPIENTS = """
            insert into %s (newsletter_id, newsletter_recipient_email, newsletter_recipient_name, newsletter_recipient_fields)
            select ?, * from unnest(?::text[], ?::text[], ?::text[])
            on conflict do nothing returning newsletter_recipient_email
            """;

    @Override
    public Inserted jobs(Tx tx, String queue, Origin origin, List<NewJob> jobs) {
        return PostgresJobInserts.insert(tx, queue, origin, jobs);
    }

    @Override
    public Map<String, Long> turns(Tx tx, String queue, SortedMap<String, Integer> counts) {
        Map<String, Long> last = new HashMap<>();
        tx.forEach(
                TURNS.formatted(tx.table("rowcall_order_key")),
                row -> last.put(row.getString(1), row.getLong(2)),
                queue,
                counts.keySet().toArray(String[]::new),
                counts.values().toArray(Integer[]::new));
        return last;
    }

    @Override
    public boolean ifAbsent(Tx tx, String insert, @Nullable Object... arguments) {
        return tx.update(insert + " on conflict do nothing", arguments) == 1;
    }

    @Override
    public long newsletter(Tx tx, String content, @Nullable String subject, @Nullable String from, boolean template) {
        String table = tx.table("newsletter");
        while (true) {
            Optional<Long> id =
                    tx.first(NEWSLETTER.formatted(table), row -> row.getLong(1), content, subject, from, template);
            if (id.isPresent()) {
                return id.get();
            }
            tx.forEach(STEP_PAST_PICKED_IDS.formatted(table), row -> {}, table);
        }
    }

    @Override
    public Set<String> recipients(Tx tx, long newsletterId, List<NewRecipient> recipients) {
        return new HashSet<>(tx.query(
                RECIPIENTS.formatted(tx.table("newsletter_recipient")),
                row -> row.getString(1),
                newsletterId,
                recipients.stream().map(NewRecipient::email).toArray(String[]::new),
                recipients.stream().map(NewRecipient::name).toArray(String[]::new),
                recipients.stream().map(NewRecipient::fields).toArray(String[]::new)));
    }
}
