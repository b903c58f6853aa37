package dev.rowcall.store.mysql;

import dev.rowcall.store.Database;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.HintChannels;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.Syntax;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Scheduler;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.CannotAcquireLockException;

/** MySQL 8.4 and MariaDB 10.11, and later. */
public final class MySqlDialect implements Dialect {

    /** A lock wait that timed out, a deadlock, and a lock that was not waited for. */
    private static final Set<Integer> LOCK_NOT_GRANTED = Set.of(1205, 1213, 3572);

    private static final Set<Integer> READ_ONLY = Set.of(1290, 1792, 1836);
    private static final Set<Integer> FULL = Set.of(1040, 1203, 1226);
    /** A text that the column cannot hold, and a check constraint. Neither has a state of its own. */
    private static final Set<Integer> REFUSED = Set.of(1366, 3819);

    private static final Set<Integer> DENIED = Set.of(1044, 1142);

    private final boolean mariaDb;
    private final Syntax syntax;

    /** For a server that has not been seen. */
    public MySqlDialect() {
        this(false, false);
    }

    private MySqlDialect(boolean mariaDb, boolean hasSnapshotIsolation) {
        this.mariaDb = mariaDb;
        this.syntax = new MySqlSyntax(mariaDb, hasSnapshotIsolation);
    }

    @Override
    public Dialect at(Connection connection, Setup setup) throws SQLException {
        String version = Sql.ask(connection, "select version()");
        boolean maria = version.contains("MariaDB");
        Requirements.checkServer(Requirements.variables(connection), setup.singleWriter());
        Requirements.checkVersion(version, maria);
        Requirements.checkConnection(connection);
        String variables =
                "select count(*) from information_schema.session_variables where variable_name = 'innodb_snapshot_isolation'";
        return new MySqlDialect(maria, maria && Sql.ask(connection, variables).equals("1"));
    }

    @Override
    public Family family() {
        return Family.MYSQL;
    }

    @Override
    public List<String> scripts() {
        return List.of("mysql");
    }

    @Override
    public Syntax syntax() {
        return syntax;
    }

    @Override
    public boolean hasNetworkTimeout() {
        return true;
    }

    @Override
    public boolean isLockTimeout(Throwable error) {
        return hasCode(error, LOCK_NOT_GRANTED)
                || Errors.chain(error).anyMatch(CannotAcquireLockException.class::isInstance);
    }

    /** InnoDB looks for a deadlock as soon as a wait begins. */
    @Override
    public boolean mayWaitBriefly() {
        return false;
    }

    @Override
    public boolean isReadOnly(Throwable error) {
        return hasCode(error, READ_ONLY);
    }

    @Override
    public boolean isFull(Throwable error) {
        return hasCode(error, FULL);
    }

    @Override
    public boolean isDenied(Throwable error) {
        return hasCode(error, DENIED);
    }

    @Override
    public boolean isRefusal(Throwable error) {
        return Dialect.super.isRefusal(error) || hasCode(error, REFUSED);
    }

    @Override
    public @Nullable String currentSchema(Connection connection) {
        return Sql.ask(connection, "select database()");
    }

    @Override
    public Map<String, Object> hibernateSettings() {
        return HibernateSettings.of(mariaDb);
    }

    /** Through the driver, which keeps its prepared statements apart by database. It calls that a catalog or a schema. */
    @Override
    public void enterSchema(Sql sql, String schema) throws SQLException {
        Connection connection = sql.connection();
        String before = currentSchema(connection);
        if (!schema.equals(before)) {
            use(connection, schema);
            sql.restoreWith(() -> use(connection, before));
        }
    }

    @Override
    public String server(Connection connection) {
        return Sql.ask(connection, "select concat(@@hostname, ':', @@port)");
    }

    @Override
    public void checkTables(Sql sql) {
        Requirements.checkTables(sql);
    }

    @Override
    public String identity(Connection connection) {
        return Sql.ask(
                connection, "select concat(coalesce(database(), 'no database'), ' on ', @@hostname, ':', @@port)");
    }

    /** At this level InnoDB locks no gaps, and so holds up no insert. */
    @Override
    public void useReadCommitted(Sql sql) {
        sql.execute("set transaction isolation level read committed");
    }

    @Override
    public boolean hasOpenWork(Connection connection) {
        try {
            return Drivers.isInTransaction(connection);
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    @Override
    public void tune(Sql sql, Duration timeout, @Nullable Duration lockWait) {
        Timeouts.set(sql, timeout, lockWait == null ? timeout : lockWait);
    }

    @Override
    public void changeSchema(Database database, Function<Sql, List<ClassPathResource>> scripts) {
        new MySqlSchemaChange(database).run(scripts);
    }

    @Override
    public HintChannels hintChannels(Database database, Scheduler scheduler) {
        return HintChannels.none((mariaDb ? "MariaDB" : "MySQL") + " has no notifications");
    }

    /** They end a login on a network that swallows traffic. */
    @Override
    public Map<String, String> unpooledProperties(String url) {
        return Map.of("connectTimeout", "5000", "socketTimeout", "5000");
    }

    private static void use(Connection connection, @Nullable String database) throws SQLException {
        if (connection.getMetaData().supportsSchemasInDataManipulation() && connection.getSchema() != null) {
            connection.setSchema(database);
        } else {
            connection.setCatalog(database);
        }
    }

    private static boolean hasCode(Throwable error, Set<Integer> codes) {
        return Errors.chain(error)
                .anyMatch(cause -> cause instanceof SQLException refusal && codes.contains(refusal.getErrorCode()));
    }
}
