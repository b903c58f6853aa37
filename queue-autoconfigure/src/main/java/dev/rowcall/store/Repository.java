package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;

/** Some statements, for use in one transaction. */
public abstract class Repository {

    protected final Transaction tx;
    protected final Sql sql;

    protected Repository(Transaction tx) {
        this.tx = tx;
        this.sql = tx.sql();
    }

    /** A pattern for {@code like ? escape '!'}. */
    protected static String containing(String text) {
        return "%" + text.replaceAll("[!%_]", "!$0") + "%";
    }
}
