package dev.rowcall.autoconfigure;

import dev.rowcall.store.Dialect;
import dev.rowcall.store.Platform;
import dev.rowcall.store.h2.H2Dialect;
import dev.rowcall.store.hsqldb.HsqldbDialect;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.store.mysql.MySqlDialect;
import dev.rowcall.store.postgresql.PostgresDialect;
import dev.rowcall.task.Errors;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.jdbc.DatabaseDriver;
import org.springframework.context.support.DefaultLifecycleProcessor;
import org.springframework.core.SpringProperties;

/** Finds out at start-up which database the queue is on. */
final class Platforms {

    private static final Logger log = LoggerFactory.getLogger(Platforms.class);

    private Platforms() {}

    /** A training run for CDS or an AOT cache ends before any job runs, and is often part of an image build. */
    static boolean isTrainingWithoutDatabase(DataSource dataSource) {
        if (!DefaultLifecycleProcessor.ON_REFRESH_VALUE.equalsIgnoreCase(
                SpringProperties.getProperty(DefaultLifecycleProcessor.EXIT_PROPERTY_NAME))) {
            return false;
        }
        try {
            dataSource.getConnection().close();
            return false;
        } catch (SQLException | RuntimeException absent) {
            log.info("This is a training run, so Rowcall starts without its database: {}", Errors.words(absent));
            return true;
        }
    }

    /** The database's product name by the pool's URL, or PostgreSQL's if that says nothing. */
    static String assumedProduct(DataSource dataSource) {
        String url = String.valueOf(PoolSettings.of(dataSource).url());
        return switch (DatabaseDriver.fromJdbcUrl(url.startsWith("jdbc:") ? url : null)) {
            case H2 -> "H2";
            case HSQLDB -> "HSQL Database Engine";
            case MYSQL -> "MySQL";
            case MARIADB -> "MariaDB";
            default -> "PostgreSQL";
        };
    }

    static Platform detect(DataSource dataSource, @Nullable String schema, boolean singleWriter) {
        try (Connection connection = dataSource.getConnection()) {
            Dialect dialect = dialect(connection.getMetaData().getDatabaseProductName())
                    .at(
                            connection,
                            new Dialect.Setup(PoolSettings.of(dataSource).url(), singleWriter));
            String name = schema != null ? schema : dialect.currentSchema(connection);
            if (name == null) {
                throw new StartUpException(
                        "The connection has no current schema for Rowcall's tables.", "Set rowcall.schema.");
            }
            return Platform.of(connection, dialect, new Schema(name, dialect.syntax()));
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    static Dialect dialect(String product) {
        return ifSupported(product)
                .orElseThrow(() -> new StartUpException(
                        "Rowcall does not support " + product
                                + ". It runs on PostgreSQL, MySQL, MariaDB, H2 and HSQLDB.",
                        "Point the queue's DataSource at a supported database, or set rowcall.enabled=false."));
    }

    static Optional<Dialect> ifSupported(String product) {
        return Optional.ofNullable(
                switch (product) {
                    case "PostgreSQL" -> new PostgresDialect();
                    case "MySQL", "MariaDB" -> new MySqlDialect();
                    case "H2" -> new H2Dialect();
                    case "HSQL Database Engine" -> new HsqldbDialect();
                    default -> null;
                });
    }
}
