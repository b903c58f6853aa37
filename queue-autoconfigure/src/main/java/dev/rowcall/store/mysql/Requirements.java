package dev.rowcall.store.mysql;

import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    private static final String OTHER_COLLATIONS = """
            select distinct concat(table_name, ' (', collation_name, ')') from information_schema.columns
            where table_schema = ? and left(table_name, 8) = 'rowcall_' and left(collation_name, 7) = 'utf8mb4'
              and collation_name not in ('utf8mb4_0900_bin', 'utf8mb4_nopad_bin') and data_type = 'varchar'
            """;

    private static final String VARIABLES = """
            show variables where variable_name in (
                'tidb_txn_mode', 'log_bin', 'sql_log_bin', 'binlog_format', 'wsrep_on', 'wsrep_provider',
                'group_replication_single_primary_mode')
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

    static Map<String, String> variables(Connection connection) throws SQLException {
        Map<String, String> variables = new HashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(VARIABLES)) {
            while (rows.next()) {
                variables.put(rows.getString(1), rows.getString(2));
            }
        }
        return variables;
    }

    static void checkServer(Map<String, String> variables, boolean singleWriter) {
        if (variables.containsKey("tidb_txn_mode")) {
            throw new StartUpException(
                    "The server is TiDB, whose SKIP LOCKED takes no lock, so two nodes could claim one job.",
                    "Put the queue on MySQL, MariaDB or PostgreSQL.");
        }
        boolean galera = "ON".equals(variables.get("wsrep_on")) && !"none".equals(variables.get("wsrep_provider"));
        if (!singleWriter && (galera || "OFF".equals(variables.get("group_replication_single_primary_mode")))) {
            throw new StartUpException(
                    "The server is a member of a %s, whose other members do not see its row locks."
                            .formatted(galera ? "Galera cluster" : "multi-primary group"),
                    "Route every connection of every node to one member, and then set rowcall.datasource.single-writer=true.");
        }
        if ("STATEMENT".equals(variables.get("binlog_format"))
                && "ON".equals(variables.get("log_bin"))
                && !"OFF".equals(variables.get("sql_log_bin"))) {
            throw new StartUpException(
                    "The server has binlog_format=STATEMENT, with which InnoDB refuses every write at READ COMMITTED, and so every claim.",
                    "Set binlog_format to ROW or MIXED.");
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
        List<String> lax = sql.strings(OTHER_COLLATIONS, sql.schema().name());
        if (!lax.isEmpty()) {
            throw new StartUpException(
                    "These tables would take different keys for one: " + String.join(", ", lax)
                            + ". A migration tool may have dropped the scripts' comments.",
                    "Run ALTER TABLE with CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin on each, or on MariaDB utf8mb4_nopad_bin.");
        }
    }
}
