package dev.rowcall.store.mysql;

import dev.rowcall.store.jdbc.Syntax;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL's spellings. Times are DATETIME values in UTC, which neither the server nor a driver moves to another zone. */
final class MySqlSyntax extends Syntax {

    private static final DateTimeFormatter DATETIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** Their ids are not their primary keys. */
    private static final Set<String> KEYED_BY_TEXT = Set.of("rowcall_order_key", "rowcall_unique_key");

    private static final String DELETE_BY_INDEX = "delete /*+ index(";

    private static final Pattern QUEUE_TABLE = Pattern.compile("from \\S.*?\\.\\w+ \\w+(?= where )");

    private final boolean mariaDb;
    private final boolean hasSnapshotIsolation;

    MySqlSyntax(boolean mariaDb, boolean hasSnapshotIsolation) {
        this.mariaDb = mariaDb;
        this.hasSnapshotIsolation = hasSnapshotIsolation;
    }

    @Override
    public String quote() {
        return "`";
    }

    @Override
    protected String now() {
        return "utc_timestamp(6)";
    }

    @Override
    protected String plusMillis(String time, String millis) {
        return "timestampadd(microsecond, " + millis + " * 1000, " + time + ")";
    }

    @Override
    protected String valueOf(String expression) {
        return "select " + expression;
    }

    @Override
    protected String inArray() {
        return IN_LIST;
    }

    @Override
    protected String orLock(String key) {
        return "on duplicate key update " + key + " = " + key;
    }

    @Override
    protected String asParent() {
        return "for update";
    }

    @Override
    protected boolean writesPastSnapshot() {
        return true;
    }

    @Override
    protected String parameterAs(String type) {
        return "?";
    }

    @Override
    protected String inIndex(String column, String index) {
        return index + "_" + column;
    }

    /** InnoDB locks the rows that a statement reads, and the planner would read all of a small table. */
    @Override
    protected String byIndex(String table, String index) {
        return " force index (" + indexName(table, index) + ")";
    }

    /** MariaDB sorts all the rows if the order names a fixed text column whose collation is not the connection's. */
    @Override
    protected boolean ordersByFixedColumns() {
        return false;
    }

    /** With FORCE INDEX, a delete still reads all of a table if it names most of its rows. */
    @Override
    protected String deleteFrom(String qualified, String table, String index) {
        return DELETE_BY_INDEX + table + " " + indexName(table, index) + ") */ from " + qualified;
    }

    /** A list has its own length in each. And MariaDB's driver sends inserts in bulk, where the server takes none from a query. */
    @Override
    protected boolean batches(String statement) {
        return !statement.contains(IN_LIST) && !(statement.startsWith("insert") && statement.contains("select"));
    }

    /** Keeps the claim to its index. Any other way would sort, and lock every due row for that. */
    @Override
    protected String fromJpa(String claim) {
        return QUEUE_TABLE
                .matcher(claim.replace(".status='READY'", ".ready_status='READY'"))
                .replaceFirst("$0 force index (" + (claim.contains(" in (") ? "primary" : "ready") + ")");
    }

    /** Keeps MariaDB from meeting rows that the statement does not name, and waiting for the transactions that hold them. */
    @Override
    protected String prefix(String statement) {
        StringJoiner settings = new StringJoiner(", ", "set statement ", " for ").setEmptyValue("");
        if (hasSnapshotIsolation) {
            // Or it rolls the application's transaction back when it locks a row that has changed since its snapshot.
            settings.add("innodb_snapshot_isolation = off");
        }
        if (mariaDb && statement.contains(IN_LIST)) {
            // Or it turns a long list into a join.
            settings.add("in_predicate_conversion_threshold = 0");
        }
        if (mariaDb && statement.startsWith(DELETE_BY_INDEX)) {
            // It knows no such hint, but this makes it keep to a range of an index.
            settings.add("sql_safe_updates = 1");
        }
        return settings.toString();
    }

    @Override
    protected @Nullable Object bound(@Nullable Object argument) {
        return argument instanceof Instant time
                ? DATETIME.format(time)
                : argument instanceof UUID id ? id.toString() : argument;
    }

    /** Both drivers take a time that they are told no zone of through the JVM's, where an hour a year does not exist. */
    @Override
    protected Instant time(ResultSet row, int column) throws SQLException {
        return row.getTimestamp(column, Calendar.getInstance(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT))
                .toInstant();
    }

    private static String indexName(String table, String index) {
        String ofIds = KEYED_BY_TEXT.contains(table) ? "by_id" : "primary";
        return index.equals("id") ? ofIds : index;
    }
}
