package dev.rowcall.newsletter.store;

import dev.rowcall.store.Transaction;
import dev.rowcall.store.schema.SchemaPart;
import java.util.List;

/** Hands out the newsletter's repositories in a transaction. */
public final class NewsletterStore {

    public static final SchemaPart SCHEMA = new SchemaPart(
            "newsletter",
            List.of("newsletter", "newsletter_recipient"),
            List.of(RowcallRecipient.class),
            " Or set rowcall.newsletter.enabled=false to use only jobs. Or let Rowcall send from these tables, on PostgreSQL, with the"
                    + " adoption script dev/rowcall/schema/postgresql/adopt-newsletter.sql in the queue-autoconfigure jar.");

    private NewsletterStore() {}

    public static NewsletterRepository newsletters(Transaction tx) {
        return isPostgres(tx) ? new PostgresRepositories.Newsletters(tx.sql()) : new NewsletterRepository(tx.sql());
    }

    public static AddressRepository addresses(Transaction tx) {
        return isPostgres(tx)
                ? new PostgresRepositories.Addresses(tx.sql())
                : new AddressRepository(tx.sql(), "lower_case_email");
    }

    public static RecipientRepository recipients(Transaction tx) {
        return new RecipientRepository(tx.sql());
    }

    public static ImportRepository imports(Transaction tx) {
        return new ImportRepository(tx.sql());
    }

    public static RefusalRepository refusals(Transaction tx) {
        return new RefusalRepository(tx.sql());
    }

    public static ProgressRepository progress(Transaction tx) {
        return new ProgressRepository(tx.sql());
    }

    public static SuppressionRepository suppressions(Transaction tx) {
        return new SuppressionRepository(tx.sql());
    }

    private static boolean isPostgres(Transaction tx) {
        return tx.database().dialect().scripts().contains("postgresql");
    }
}
