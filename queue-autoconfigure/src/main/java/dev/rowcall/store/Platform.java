package dev.rowcall.store;

import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Placeholders;
import dev.rowcall.store.jdbc.Schema;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Objects;

/**
 * What start-up found out about the database.
 *
 * @param schema that of Rowcall's tables
 * @param home the schema that the application's own transactions on it are in
 * @param readCommitted whether that is the isolation that the pool's connections come with
 * @param product its name and version
 * @param server see {@link Dialect#server}
 */
public record Platform(
        Dialect dialect,
        Schema schema,
        String home,
        Placeholders placeholders,
        boolean readCommitted,
        Encoding encoding,
        DatabaseIdentity identity,
        String product,
        String server,
        String url) {

    public static Platform of(Connection connection, Dialect dialect, Schema schema) throws SQLException {
        DatabaseMetaData about = connection.getMetaData();
        return new Platform(
                dialect,
                schema,
                Objects.toString(dialect.currentSchema(connection), ""),
                new Placeholders(schema),
                connection.getTransactionIsolation() == Connection.TRANSACTION_READ_COMMITTED,
                dialect.encoding(connection),
                new DatabaseIdentity(connection, dialect),
                about.getDatabaseProductName() + " " + about.getDatabaseProductVersion(),
                dialect.server(connection),
                DatabaseIdentity.url(connection));
    }

    /** For an application that ends before it uses the database. */
    public static Platform assumed(Dialect dialect) {
        Schema schema = new Schema("public", dialect.syntax());
        return new Platform(
                dialect,
                schema,
                "",
                new Placeholders(schema),
                true,
                Encoding.UNICODE,
                new DatabaseIdentity(dialect),
                "",
                "",
                "");
    }

    public boolean offline() {
        return url.isEmpty();
    }

    Platform in(String tables, String otherHome) {
        Schema other = new Schema(tables, schema.syntax());
        return new Platform(
                dialect,
                other,
                otherHome,
                new Placeholders(other),
                readCommitted,
                encoding,
                identity,
                product,
                server,
                url);
    }
}
