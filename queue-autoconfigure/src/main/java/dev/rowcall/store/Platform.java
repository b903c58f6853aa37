package dev.rowcall.store;

import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Placeholders;
import dev.rowcall.store.jdbc.Schema;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * What start-up found out about the database.
 *
 * @param readCommitted whether that is the isolation that the pool's connections come with
 */
public record Platform(
        Dialect dialect,
        Schema schema,
        Placeholders placeholders,
        boolean readCommitted,
        Encoding encoding,
        DatabaseIdentity identity,
        boolean offline) {

    public static Platform of(Connection connection, Dialect dialect, Schema schema) throws SQLException {
        return new Platform(
                dialect,
                schema,
                new Placeholders(schema),
                connection.getTransactionIsolation() == Connection.TRANSACTION_READ_COMMITTED,
                dialect.encoding(connection),
                new DatabaseIdentity(connection, dialect),
                false);
    }

    /** For an application that ends before it uses the database. */
    public static Platform assumed(Dialect dialect) {
        Schema schema = new Schema("public", dialect.syntax());
        return new Platform(
                dialect, schema, new Placeholders(schema), true, Encoding.UNICODE, new DatabaseIdentity(dialect), true);
    }
}
