package dev.rowcall.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.MySqlServer;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.params.provider.Arguments;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.util.StringUtils;

/** The databases that Rowcall runs on. Each is a server on loopback, so that child processes can share it. */
public enum Product {
    POSTGRESQL,
    H2,
    HSQLDB_LOCKS,
    HSQLDB_MVCC,
    MYSQL,
    /** With {@code innodb_snapshot_isolation}, as from 11.6.2. */
    MARIADB;

    private MySqlServer shared;

    /** Those that the system property {@code test.products} names. The profile {@code slow} adds the servers that must be installed. */
    public static Stream<Product> all() {
        return Stream.of(System.getProperty("test.products", "POSTGRESQL").split(","))
                .map(Product::valueOf);
    }

    /** With one mode of HSQLDB, and with the profile {@code long} both. */
    public static Stream<Product> servers() {
        return all().filter(product -> product != HSQLDB_MVCC || Boolean.getBoolean("test.everywhere"));
    }

    /** One with row versions and one with InnoDB's locks, and with the profile {@code long} all. */
    public static Stream<Product> forRaces() {
        return all().filter(product ->
                product == POSTGRESQL || product == MARIADB || Boolean.getBoolean("test.everywhere"));
    }

    /** Those that have {@link #newServer}. */
    public static Stream<Product> standalone() {
        return all().filter(Set.of(POSTGRESQL, MYSQL, MARIADB)::contains);
    }

    /** For tests that take long, and in which the database has a small part: PostgreSQL, and with the profile {@code long} all. */
    public static Stream<Product> forSlowTests() {
        return all().filter(product -> product == POSTGRESQL || Boolean.getBoolean("test.everywhere"));
    }

    public static Stream<Product> standaloneForSlowTests() {
        return standalone().filter(forSlowTests().toList()::contains);
    }

    public static Stream<Arguments> withEachTable() {
        return all().flatMap(product -> Stream.of(Rows.values()).map(rows -> Arguments.of(product, rows)));
    }

    public TestDatabase newDatabase() {
        String name = "test" + UUID.randomUUID().toString().replace("-", "");
        return switch (this) {
            case POSTGRESQL -> new TestDatabase();
            case MYSQL, MARIADB -> sharedServer().newDatabase();
            case H2 -> h2(name);
            case HSQLDB_LOCKS -> hsqldb(name, "locks");
            case HSQLDB_MVCC -> hsqldb(name, "mvcc");
        };
    }

    /** The time as SQL. */
    public String literal(Instant time) {
        String utc = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS").format(time.atOffset(ZoneOffset.UTC));
        return switch (this) {
            case POSTGRESQL -> "timestamptz '" + utc + "Z'";
            case MYSQL, MARIADB -> "timestamp '" + utc + "'";
            default -> "timestamp '" + utc + "+00:00'";
        };
    }

    public DatabaseServer newServer(String... options) throws IOException {
        return switch (this) {
            case MYSQL -> new MySqlServer(MySqlServer.Kind.MYSQL, options);
            case MARIADB ->
                new MySqlServer(
                        MySqlServer.Kind.MARIADB,
                        StringUtils.addStringToArray(options, "--innodb-snapshot-isolation=on"));
            default -> new CrashablePostgres();
        };
    }

    public synchronized MySqlServer sharedServer() {
        try {
            if (shared == null) {
                shared = (MySqlServer) newServer("--innodb-flush-log-at-trx-commit=0", "--skip-log-bin");
                Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeQuietly(shared::close)));
            }
            return shared;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static TestDatabase h2(String name) {
        try {
            Connection keepsItOpen = DriverManager.getConnection("jdbc:h2:mem:" + name, "sa", "");
            org.h2.tools.Server server = org.h2.tools.Server.createTcpServer("-tcpPort", "0", "-tcpDaemon")
                    .start();
            return new TestDatabase(
                    "jdbc:h2:tcp://127.0.0.1:%d/mem:%s;USER=sa".formatted(server.getPort(), name), () -> {
                        server.stop();
                        JdbcUtils.closeConnection(keepsItOpen);
                    });
        } catch (SQLException error) {
            throw new IllegalStateException(error);
        }
    }

    private static TestDatabase hsqldb(String name, String mode) {
        org.hsqldb.Server server = new org.hsqldb.Server();
        server.setLogWriter(null);
        server.setSilent(true);
        server.setDaemon(true);
        server.setAddress("127.0.0.1");
        server.setPort(0);
        server.setDatabaseName(0, name);
        server.setDatabasePath(0, "mem:" + name + ";hsqldb.tx=" + mode);
        server.start();
        TestDatabase database = new TestDatabase(
                "jdbc:hsqldb:hsql://127.0.0.1:%d/%s;user=SA".formatted(server.getLocalPort(), name),
                () -> server.shutdownWithCatalogs(org.hsqldb.Database.CLOSEMODE_IMMEDIATELY));
        assertThat(database.texts("values (transaction_control())")).containsExactly(mode.toUpperCase(Locale.ROOT));
        return database;
    }
}
