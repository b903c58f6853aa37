package dev.rowcall.autoconfigure;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.Credentials;
import com.zaxxer.hikari.util.PropertyElf;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.boot.jdbc.DataSourceBuilder;
import org.springframework.boot.jdbc.DataSourceUnwrapper;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.util.ClassUtils;

/**
 * How a pool opens its connections. They are read from the pool, and not from Spring Boot's connection details, so that
 * they are right for a second or hand-made DataSource too.
 *
 * @param source what the pool takes its connections from, if it was given that in place of a URL
 * @param initSql what the pool runs on each new connection
 */
record PoolSettings(
        @Nullable String url,
        @Nullable DataSource source,
        @Nullable String username,
        @Nullable String password,
        Properties driverProperties,
        List<String> initSql) {
    static final PoolSettings UNKNOWN = new PoolSettings(null, null, null, null, new Properties(), List.of());

    private static final boolean HIKARI =
            ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", PoolSettings.class.getClassLoader());

    /** As Tomcat's pool and DBCP2 call it. */
    private static final List<String> INIT_SQL = List.of("initSQL", "connectionInitSqls");

    static PoolSettings of(DataSource pool) {
        return (HIKARI ? Hikari.settings(pool) : Optional.<PoolSettings>empty()).orElseGet(() -> derived(pool));
    }

    private static PoolSettings derived(DataSource pool) {
        try {
            SimpleDriverDataSource copy = DataSourceBuilder.derivedFrom(pool)
                    .type(SimpleDriverDataSource.class)
                    .build();
            BeanWrapper bean = PropertyAccessorFactory.forBeanPropertyAccess(pool);
            List<String> initSql = INIT_SQL.stream()
                    .filter(bean::isReadableProperty)
                    .map(bean::getPropertyValue)
                    .flatMap(value ->
                            value instanceof Collection<?> several ? several.stream() : Stream.ofNullable(value))
                    .map(String::valueOf)
                    .toList();
            return new PoolSettings(
                    copy.getUrl(), null, copy.getUsername(), copy.getPassword(), new Properties(), initSql);
        } catch (RuntimeException unknownKind) {
            return UNKNOWN;
        }
    }

    /** In a class of its own, since the application may have another pool. */
    private static final class Hikari {
        /** With this, Hikari calls the getters, which a subclass may override. */
        private static final String ASKS_GETTERS = "com.zaxxer.hikari.legacy.supportUserPassDataSourceOverride";

        static Optional<PoolSettings> settings(DataSource pool) {
            return Optional.ofNullable(DataSourceUnwrapper.unwrap(pool, HikariDataSource.class))
                    .map(hikari -> {
                        Credentials login = credentials(hikari);
                        DataSource source = source(hikari);
                        Properties properties = new Properties();
                        if (source == null) {
                            hikari.getDataSourceProperties()
                                    .forEach((key, value) -> properties.put(key.toString(), value.toString()));
                        }
                        return new PoolSettings(
                                source == null ? hikari.getJdbcUrl() : null,
                                source,
                                login.getUsername(),
                                login.getPassword(),
                                properties,
                                Stream.ofNullable(hikari.getConnectionInitSql()).toList());
                    });
        }

        private static Credentials credentials(HikariDataSource hikari) {
            if (hikari.getCredentialsProvider() != null) {
                return hikari.getCredentialsProvider().getCredentials();
            }
            return Boolean.getBoolean(ASKS_GETTERS)
                    ? Credentials.of(hikari.getUsername(), hikari.getPassword())
                    : hikari.getCredentials();
        }

        private static @Nullable DataSource source(HikariDataSource hikari) {
            if (hikari.getDataSource() != null || hikari.getDataSourceClassName() == null) {
                return hikari.getDataSource();
            }
            DataSource source = BeanUtils.instantiateClass(
                    ClassUtils.resolveClassName(hikari.getDataSourceClassName(), null), DataSource.class);
            PropertyElf.setTargetFromProperties(source, hikari.getDataSourceProperties());
            return source;
        }
    }
}
