package dev.rowcall.store.mysql;

import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Stops start-up where a server or a connection would break a guarantee. */
final class Requirements {

    private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+)");
    private static final String OTHER_ENGINES = """
            select concat(table_name, ' (', engine, ')') from information_schema.tables
            where table_schema = ? and engine <> 'InnoDB' and (left(table_name, 8) = 'rowcall_' or table_name in (
                select table_name from information_schema.columns where table_schema = ? and column_name = 'start_marked'))
            """;

    private Requirements() {}

    /** MariaDB has SKIP LOCKED from 10.6 and MySQL from 8.0.1. The collation of the keys came with MySQL 8.0.17. */
    static void checkVersion(String version, boolean mariaDb) {
        Matcher number = VERSION.matcher(version);
        int[] oldest = mariaDb ? new int[] {10, 6, 0} : new int[] {8, 0, 17};
        if (!number.lookingAt()
                || Arrays.compare(
                                IntStream.rangeClosed(1, 3)
                                        .map(part -> Integer.parseInt(number.group(part)))
                                        .toArray(),
                                oldest)
                        < 0) {
            throw new StartUpException(
                    "The database server's version is " + version
                            + ". Rowcall needs SKIP LOCKED, and a collation that keeps trailing spaces.",
                    "Upgrade to MySQL 8.4 or MariaDB 10.11, or a later version.");
        }
    }

    static void checkConnection(Connection connection) throws SQLException {
        if (Drivers.usesAffectedRows(connection)) {
            throw new StartUpException(
                    "The driver has useAffectedRows=true, so an update that changes nothing looks like one that found no row.",
                    "Take useAffectedRows out of the datasource's URL and properties.");
        }
        if (Sql.ask(connection, "select coalesce(database(), '')").isEmpty()) {
            throw new StartUpException(
                    "The datasource's URL names no database.", "Add one, as in jdbc:mysql://localhost/shop.");
        }
        String characterSets = Sql.ask(
                connection,
                "select concat_ws(', ', @@character_set_client, @@character_set_connection, @@character_set_results)");
        if (!characterSets.matches("(utf8mb4(, )?)+")) {
            throw new StartUpException(
                    "The connection's character sets are " + characterSets
                            + ", which would change payloads on their way.",
                    "Take characterEncoding, characterSetResults and SET NAMES out of the datasource's settings, or make them UTF-8.");
        }
        if (Sql.ask(connection, "select @@sql_mode").matches(".*(ORACLE|EMPTY_STRING_IS_NULL).*")) {
            throw new StartUpException(
                    "The connection's sql_mode has ORACLE or EMPTY_STRING_IS_NULL, which change what Rowcall's statements mean.",
                    "Take them out of sql_mode, or give Rowcall a DataSource without them.");
        }
    }

    static void checkTables(Sql sql) {
        List<String> tables =
                sql.strings(OTHER_ENGINES, sql.schema().name(), sql.schema().name());
        if (!tables.isEmpty()) {
            throw new StartUpException(
                    "These tables are not InnoDB, and so have no transactions or row locks: "
                            + String.join(", ", tables) + ".",
                    "Run ALTER TABLE with ENGINE = InnoDB on each.");
        }
    }
}
