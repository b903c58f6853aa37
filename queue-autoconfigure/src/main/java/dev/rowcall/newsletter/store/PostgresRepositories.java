package dev.rowcall.newsletter.store;

import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.Set;

/** Where PostgreSQL needs other statements: a duplicate would end its transaction, and it takes many rows in one. */
final class PostgresRepositories {

    private PostgresRepositories() {}

    static final class Newsletters extends NewsletterRepository {

        private static final String CREATE = INSERT + "on conflict (newsletter_id) do nothing returning newsletter_id";
        private static final String STEP_PAST_PICKED_IDS = """
                select setval(name, greatest(nextval(name), (select max(newsletter_id) from {newsletter})))
                from pg_get_serial_sequence(?, 'newsletter_id') name
                """;

        Newsletters(Transaction tx) {
            super(tx);
        }

        @Override
        public long create(NewsletterDraft draft) {
            while (true) {
                List<Long> id = sql.numbers(CREATE, values(draft).toArray());
                if (!id.isEmpty()) {
                    return id.get(0);
                }
                sql.numbers(STEP_PAST_PICKED_IDS, sql.schema().qualify("newsletter"));
            }
        }
    }

    static final class Addresses extends AddressRepository {

        private static final String INSERT = """
                insert into {newsletter_recipient} (newsletter_id, newsletter_recipient_email, newsletter_recipient_name,
                    newsletter_recipient_fields)
                select ?, * from unnest(?::text[], ?::text[], ?::text[])
                on conflict do nothing returning newsletter_recipient_email
                """;

        Addresses(Transaction tx) {
            super(tx, "lower(newsletter_recipient_email)");
        }

        @Override
        public Set<String> insert(long newsletter, List<Addressee> recipients) {
            return Set.copyOf(sql.strings(
                    INSERT,
                    newsletter,
                    recipients.stream().map(Addressee::email).toArray(String[]::new),
                    recipients.stream().map(Addressee::name).toArray(String[]::new),
                    recipients.stream().map(Addressee::fields).toArray(String[]::new)));
        }
    }
}
