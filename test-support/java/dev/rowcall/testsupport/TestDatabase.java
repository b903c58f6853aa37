package dev.rowcall.testsupport;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.Assert;
import org.testcontainers.postgresql.PostgreSQLContainer;

/**
 * An empty database of its own for one test. The system property {@code test.database} says on which server: unset for
 * an embedded PostgreSQL, {@code testcontainers}, or the JDBC URL of a user who may create databases.
 */
public final class TestDatabase implements AutoCloseable {

    private static final Pattern URL = Pattern.compile("(jdbc:postgresql://[^/]+/)[^?]*(.*)");
    private static String sharedServer;

    private final String server;
    private final String name = "rowcall_test_" + UUID.randomUUID().toString().replace("-", "");
    private final String url;
    private final Runnable drop;
    private final JdbcTemplate jdbc;
    private final List<String> roles = new ArrayList<>();

    public TestDatabase() {
        this(sharedServer(), "");
    }

    /** Creates the database on the server of this URL, with these options of CREATE DATABASE. */
    public TestDatabase(String server, String options) {
        this.server = server;
        jdbc(server).execute("create database " + name + " " + options);
        this.url = URL.matcher(server).replaceFirst("$1" + name + "$2");
        this.drop = () -> administer("drop database " + name + " with (force)");
        this.jdbc = jdbc(url);
    }

    /** A database of another product, which the caller has made. */
    public TestDatabase(String url, Runnable drop) {
        this.server = url;
        this.url = url;
        this.drop = drop;
        this.jdbc = jdbc(url);
    }

    public static synchronized String sharedServer() {
        if (sharedServer == null) {
            sharedServer = startServer(System.getProperty("test.database", ""));
        }
        return sharedServer;
    }

    public String name() {
        return name;
    }

    public String url() {
        return url;
    }

    /** The same database behind a proxy on this port of the loopback address. */
    public String urlThrough(int port) {
        return url().replaceFirst("//[^/]+/", "//127.0.0.1:" + port + "/");
    }

    /** A role that may log in and has no rights. It is dropped with the database. */
    public String newRole() {
        String role = name + "_" + roles.size();
        administer("create role %1$s login password '%1$s'".formatted(role));
        roles.add(role);
        return role;
    }

    public String urlAs(String role) {
        return url.replaceFirst("\\?.*", "") + "?user=%1$s&password=%1$s".formatted(role);
    }

    public InetSocketAddress address() {
        URI uri = URI.create(url().substring("jdbc:".length()));
        return new InetSocketAddress(uri.getHost(), uri.getPort() < 0 ? 5432 : uri.getPort());
    }

    /** Opens a connection for each call, so it is unaffected by what happens to an application's pool. */
    public JdbcTemplate jdbc() {
        return jdbc;
    }

    public long number(String query, Object... arguments) {
        return jdbc.queryForObject(query, Long.class, arguments);
    }

    public List<String> texts(String query, Object... arguments) {
        return jdbc.queryForList(query, String.class, arguments);
    }

    /** The argument for a time in one of Rowcall's columns, which on MySQL have no zone and are in UTC. */
    public Object time(Instant time) {
        OffsetDateTime utc = time.atOffset(ZoneOffset.UTC);
        return url.matches("jdbc:(mysql|mariadb):.*") ? utc.toLocalDateTime() : utc;
    }

    /** Sessions report what they have read when they end, or within a second of being idle. */
    public long rowsRead(String table) {
        String query = """
                select seq_tup_read + (select sum(idx_tup_read) from pg_stat_user_indexes i where i.relid = t.relid)
                from pg_stat_user_tables t where relname = ?""";
        AtomicLong last = new AtomicLong(-1);
        return Eventually.upTo(Eventually.PATIENCE)
                .pollInterval(Duration.ofMillis(600))
                .until(() -> number(query, table), read -> last.getAndSet(read) == read);
    }

    /** A connection with a transaction open. */
    public Connection begin() throws SQLException {
        Connection connection = DriverManager.getConnection(url());
        connection.setAutoCommit(false);
        return connection;
    }

    /** Runs a statement from another database of the same server. */
    public void administer(String sql) {
        jdbc(server).execute(sql);
    }

    @Override
    public void close() {
        drop.run();
        roles.forEach(role -> administer("drop role " + role));
    }

    private static JdbcTemplate jdbc(String url) {
        return new JdbcTemplate(new DriverManagerDataSource(url));
    }

    private static String startServer(String choice) {
        if (choice.startsWith("jdbc:")) {
            return choice;
        }
        if (choice.equals("testcontainers")) {
            PostgreSQLContainer container = new PostgreSQLContainer("postgres:18");
            container.start();
            return "%s&user=%s&password=%s"
                    .formatted(container.getJdbcUrl(), container.getUsername(), container.getPassword());
        }
        Assert.isTrue(choice.isEmpty(), "test.database must be 'testcontainers' or a JDBC URL, but is " + choice);
        try {
            return EmbeddedPostgres.builder().setPort(Ports.next()).start().getJdbcUrl("postgres", "postgres");
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
