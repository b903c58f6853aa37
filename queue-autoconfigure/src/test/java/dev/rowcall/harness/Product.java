package dev.rowcall.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.springframework.jdbc.support.JdbcUtils;

/** The databases that Rowcall runs on. Each is a server on loopback, so that child processes can share it. */
public enum Product {
    POSTGRESQL,
    H2,
    HSQLDB_LOCKS,
    HSQLDB_MVCC;

    public static Stream<Arguments> withEachTable() {
        return Stream.of(values())
                .flatMap(product -> Stream.of(Rows.values()).map(rows -> Arguments.of(product, rows)));
    }

    public TestDatabase newDatabase() {
        String name = "test" + UUID.randomUUID().toString().replace("-", "");
        return switch (this) {
            case POSTGRESQL -> new TestDatabase();
            case H2 -> h2(name);
            case HSQLDB_LOCKS -> hsqldb(name, "locks");
            case HSQLDB_MVCC -> hsqldb(name, "mvcc");
        };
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
