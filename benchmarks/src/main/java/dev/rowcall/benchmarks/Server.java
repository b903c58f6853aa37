package dev.rowcall.benchmarks;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.Assert;

/** The one database server of a benchmark, on which each trial gets a new database. */
final class Server implements AutoCloseable {

    private static final String DATABASE = "rowcall_benchmark";

    private final @Nullable EmbeddedPostgres embedded;
    private final String url;
    private final JdbcTemplate admin;
    private final Product product;

    Server(@Nullable String given) throws IOException {
        this(given, Map.of());
    }

    /** The settings are for an embedded one. */
    Server(@Nullable String given, Map<String, String> settings) throws IOException {
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder()
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .setServerConfig("shared_buffers", "2GB")
                .setServerConfig("max_wal_size", "8GB");
        settings.forEach(builder::setServerConfig);
        embedded = given != null ? null : builder.start();
        url = embedded != null ? embedded.getJdbcUrl("postgres", "postgres") : Objects.requireNonNull(given);
        admin = new JdbcTemplate(new DriverManagerDataSource(url));
        product = Product.of(url);
        Assert.state(
                admin.queryForList(product.durable).size() == 1,
                "The benchmark needs durable commits, but this finds no row: " + product.durable);
    }

    /** How many jobs a workload takes here that has so many on PostgreSQL. */
    int scaled(int jobs) {
        return jobs / product.divisor;
    }

    String describe() {
        return String.valueOf(admin.queryForObject(product.description, String.class));
    }

    /** Returns the JDBC URL of an empty database. */
    String newDatabase() {
        dropDatabase();
        admin.execute("create database " + DATABASE);
        return url.replaceFirst("(//[^/]+/)[^?]*", "$1" + DATABASE);
    }

    @Override
    public void close() throws IOException {
        dropDatabase();
        if (embedded != null) {
            embedded.close();
        }
    }

    private void dropDatabase() {
        admin.execute("drop database if exists " + DATABASE + (product == Product.POSTGRESQL ? " with (force)" : ""));
    }
}
