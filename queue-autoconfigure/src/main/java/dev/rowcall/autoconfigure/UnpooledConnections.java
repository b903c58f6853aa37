package dev.rowcall.autoconfigure;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import dev.rowcall.store.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.jdbc.DataSourceBuilder;
import org.springframework.boot.jdbc.DataSourceUnwrapper;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.util.ClassUtils;

/**
 * Opens connections beside the pool, as the pool opens its own. The settings are read from the pool, and not from
 * Spring Boot's connection details, so that they are right for a second or hand-made DataSource too.
 */
final class UnpooledConnections extends AbstractDataSource {

    private static final Logger log = LoggerFactory.getLogger(UnpooledConnections.class);
    private static final boolean HIKARI =
            ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", UnpooledConnections.class.getClassLoader());

    private record Settings(
            String url, @Nullable String username, @Nullable String password, Properties more) {}

    private final DataSource pool;
    private final RowcallProperties.Datasource overrides;

    private final Map<String, String> defaults;

    private UnpooledConnections(DataSource pool, RowcallProperties.Datasource overrides, Map<String, String> defaults) {
        this.defaults = defaults;
        this.pool = pool;
        this.overrides = overrides;
    }

    static DataSource beside(DataSource pool, RowcallProperties.Datasource overrides, Dialect dialect) {
        UnpooledConnections unpooled = new UnpooledConnections(pool, overrides, dialect.unpooledProperties());
        if (unpooled.settings().isPresent()) {
            return unpooled;
        }
        log.warn(
                "Rowcall cannot tell how {} connects, so it keeps two of its connections, for leases and LISTEN."
                        + " Set rowcall.datasource.url to give it its own",
                pool.getClass().getName());
        return pool;
    }

    @Override
    public Connection getConnection() throws SQLException {
        // Read each time, since a pool's password may be rotated.
        Settings settings = settings().orElseThrow();
        Properties properties = new Properties();
        properties.putAll(defaults);
        properties.putAll(settings.more());
        either(overrides.username(), settings.username()).ifPresent(user -> properties.put("user", user));
        either(overrides.password(), settings.password()).ifPresent(password -> properties.put("password", password));
        return DriverManager.getConnection(settings.url(), properties);
    }

    @Override
    public Connection getConnection(String username, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException("The credentials are the pool's, or rowcall.datasource.*");
    }

    private Optional<Settings> settings() {
        Optional<Settings> pools = (HIKARI ? Hikari.settings(pool) : Optional.<Settings>empty()).or(this::derived);
        String url = overrides.url();
        if (url == null) {
            return pools;
        }
        return pools.map(found -> new Settings(url, found.username(), found.password(), found.more()))
                .or(() -> Optional.of(new Settings(url, null, null, new Properties())));
    }

    private Optional<Settings> derived() {
        try {
            SimpleDriverDataSource copy = DataSourceBuilder.derivedFrom(pool)
                    .type(SimpleDriverDataSource.class)
                    .build();
            return Optional.ofNullable(copy.getUrl())
                    .map(url -> new Settings(url, copy.getUsername(), copy.getPassword(), new Properties()));
        } catch (RuntimeException unknownKind) {
            return Optional.empty();
        }
    }

    private static Optional<String> either(@Nullable String preferred, @Nullable String other) {
        return Optional.ofNullable(preferred != null ? preferred : other);
    }

    /** In a class of its own, since the application may have another pool. */
    private static final class Hikari {

        static Optional<Settings> settings(DataSource pool) {
            HikariDataSource hikari = DataSourceUnwrapper.unwrap(pool, HikariDataSource.class);
            if (hikari == null || hikari.getJdbcUrl() == null) {
                return Optional.empty();
            }
            Credentials login = hikari.getCredentialsProvider() != null
                    ? hikari.getCredentialsProvider().getCredentials()
                    : hikari.getCredentials();
            Properties more = new Properties();
            hikari.getDataSourceProperties().forEach((key, value) -> more.put(key.toString(), value.toString()));
            return Optional.of(new Settings(hikari.getJdbcUrl(), login.getUsername(), login.getPassword(), more));
        }
    }
}
