package dev.rowcall.newsletter.store;

import dev.rowcall.store.Dialect;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.schema.SchemaPart;
import java.util.List;

/** The newsletter's tables, and those of its repositories that depend on the database. */
public final class NewsletterStore {

    public static final SchemaPart SCHEMA = new SchemaPart(
            "newsletter",
            List.of("newsletter", "newsletter_recipient"),
            List.of(RowcallRecipient.class),
            " Or set rowcall.newsletter.enabled=false to use only jobs. Or let Rowcall send from these tables, on PostgreSQL, with the"
                    + " adoption script dev/rowcall/schema/postgresql/adopt-newsletter.sql in the queue-autoconfigure jar.");

    private NewsletterStore() {}

    public static NewsletterRepository newsletters(Transaction tx) {
        return tx.isOn(Dialect.Family.POSTGRESQL)
                ? new PostgresRepositories.Newsletters(tx)
                : new NewsletterRepository(tx);
    }

    public static AddressRepository addresses(Transaction tx) {
        return tx.isOn(Dialect.Family.POSTGRESQL)
                ? new PostgresRepositories.Addresses(tx)
                : new AddressRepository(tx, "lower_case_email");
    }
}
