package dev.rowcall.autoconfigure;

import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.store.schema.SchemaInstaller;
import dev.rowcall.task.Errors;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.jdbc.support.JdbcUtils;

/** Opens connections beside the pool, as the pool opens its own. */
final class UnpooledConnections extends AbstractDataSource {
    private static final Logger log = LoggerFactory.getLogger(UnpooledConnections.class);

    private final DataSource pool;
    private final RowcallProperties.Datasource overrides;
    private final Dialect dialect;

    private UnpooledConnections(DataSource pool, RowcallProperties.Datasource overrides, Dialect dialect) {
        this.pool = pool;
        this.overrides = overrides;
        this.dialect = dialect;
    }

    static DataSource beside(DataSource pool, RowcallProperties.Datasource overrides, Dialect dialect) {
        PoolSettings settings = PoolSettings.of(pool);
        if (overrides.url() != null || settings.url() != null || settings.source() != null) {
            return new UnpooledConnections(pool, overrides, dialect);
        }
        log.warn(
                "Rowcall cannot tell how {} connects, so it keeps two of its connections, for leases and LISTEN."
                        + " Set rowcall.datasource.url to give it its own",
                pool.getClass().getName());
        return pool;
    }

    /** Stops start-up if such a connection is of no use. A server that is full for now is no reason to. */
    static void tryOut(Database database) {
        try (Connection connection = database.connectUnpooled()) {
            new SchemaInstaller(database).tryOut(connection);
        } catch (SQLException | RuntimeException error) {
            if (!database.dialect().isFull(error)) {
                throw new StartUpException(
                        "Rowcall cannot use its connections outside the pool, which renew leases and LISTEN: "
                                + Errors.words(error),
                        "Set rowcall.datasource.url, .username and .password so that they lead to the pool's database, with the pool's rights.",
                        error);
            }
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        // Read each time, since a pool's password may be rotated.
        PoolSettings settings = PoolSettings.of(pool);
        Connection connection = open(settings);
        try (Statement statement = connection.createStatement()) {
            for (String sql : settings.initSql()) {
                statement.execute(sql);
            }
            return connection;
        } catch (SQLException error) {
            JdbcUtils.closeConnection(connection);
            throw error;
        }
    }

    @Override
    public Connection getConnection(String username, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException("The credentials are the pool's, or rowcall.datasource.*");
    }

    private Connection open(PoolSettings settings) throws SQLException {
        Optional<String> url = either(overrides.url(), settings.url());
        Optional<String> username = either(overrides.username(), settings.username());
        Optional<String> password = either(overrides.password(), settings.password());
        if (url.isEmpty()) {
            DataSource source = Objects.requireNonNull(settings.source());
            return username.isEmpty()
                    ? source.getConnection()
                    : source.getConnection(username.get(), password.orElse(null));
        }
        Properties properties = new Properties();
        properties.putAll(dialect.unpooledProperties(url.get()));
        properties.putAll(settings.driverProperties());
        username.ifPresent(user -> properties.put("user", user));
        password.ifPresent(secret -> properties.put("password", secret));
        return DriverManager.getConnection(url.get(), properties);
    }

    private static Optional<String> either(@Nullable String preferred, @Nullable String other) {
        return Optional.ofNullable(preferred != null ? preferred : other);
    }
}
