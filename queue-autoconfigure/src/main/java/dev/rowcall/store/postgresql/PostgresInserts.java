package dev.rowcall.store.postgresql;

import dev.rowcall.store.Inserts;
import dev.rowcall.store.Tx;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Set-based inserts, which take their rows as arrays and so are one statement whatever their number. */
final class PostgresInserts implements Inserts {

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
