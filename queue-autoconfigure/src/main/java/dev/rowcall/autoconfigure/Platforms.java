package dev.rowcall.autoconfigure;

import dev.rowcall.store.Dialect;
import dev.rowcall.store.Platform;
import dev.rowcall.store.Schema;
import dev.rowcall.store.StartUpException;
import dev.rowcall.store.Tx;
import dev.rowcall.store.h2.H2Dialect;
import dev.rowcall.store.hsqldb.HsqldbDialect;
import dev.rowcall.store.postgresql.PostgresDialect;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Finds out at start-up which database the queue is on. */
final class Platforms {

    private Platforms() {}

    static Platform detect(DataSource dataSource, @Nullable String schema) {
        try (Connection connection = dataSource.getConnection()) {
            Dialect dialect = dialect(connection.getMetaData());
            String name = schema != null ? schema : connection.getSchema();
            if (name == null) {
                throw new StartUpException(
                        "The connection has no current schema for Rowcall's tables.", "Set rowcall.schema.");
            }
            return Platform.of(connection, dialect, new Schema(name));
        } catch (SQLException error) {
            throw Tx.translate(error);
        }
    }

    private static Dialect dialect(DatabaseMetaData database) throws SQLException {
        String product = database.getDatabaseProductName();
        return switch (product) {
            case "PostgreSQL" -> new PostgresDialect();
            case "H2" -> new H2Dialect();
            case "HSQL Database Engine" -> new HsqldbDialect();
            default ->
                throw new StartUpException(
                        "Rowcall does not support " + product + ". It runs on PostgreSQL, H2 and HSQLDB.",
                        "Point the queue's DataSource at a supported database, or set rowcall.enabled=false.");
        };
    }
}
