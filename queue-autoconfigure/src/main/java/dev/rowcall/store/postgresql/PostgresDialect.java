package dev.rowcall.store.postgresql;

import dev.rowcall.store.Database;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.HintChannels;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.NestedConnection;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.store.jdbc.Syntax;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Scheduler;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;
import org.springframework.util.ClassUtils;

/** PostgreSQL 14 and later. */
public final class PostgresDialect implements Dialect {

    private static final Pattern LOCK_NOT_AVAILABLE = Pattern.compile("55P03");
    private static final Pattern NO_REPLICA_IDENTITY = Pattern.compile("42P10|55000");

    /**
     * A queue table swings between empty and huge faster than ANALYZE follows, and a plan cached when it was empty
     * would read all of it. So the planner is left only ordered index scans. The idle timeout frees the locks of a node
     * that froze or was cut off inside the transaction.
     */
    private static final String TUNE = """
            select set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
                   set_config('enable_sort', 'off', true), set_config('enable_incremental_sort', 'off', true), set_config('jit', 'off', true),

                   set_config('max_parallel_workers_per_gather', '0', true),
                   set_config('statement_timeout', '$', true), set_config('idle_in_transaction_session_timeout', '$', true)
            """;

    /** Rowcall's tables, if there is any publication. The catalog's views would read all schemas for each. */
    private static final String MAY_BE_PUBLISHED = """
            select c.relname from pg_depend d join pg_class c on d.classid = 'pg_class'::regclass and c.oid = d.objid
            where exists (select from pg_publication) and d.refclassid = 'pg_namespace'::regclass and d.refobjid = to_regnamespace(?)
              and c.relkind = 'r' and has_table_privilege(c.oid, 'delete')
              and (c.relname ~ '^rowcall_' or exists (select from pg_attribute where attrelid = c.oid and attname = 'start_marked'))
            """;

    private static final String ENTER_SCHEMA =
            "select current_setting('search_path'), set_config('search_path', ?, true) where current_schema() is distinct from ?::name";

    private final boolean citus;

    /** For a server that has not been seen. */
    public PostgresDialect() {
        this(false);
    }

    private PostgresDialect(boolean citus) {
        this.citus = citus;
    }

    @Override
    public Dialect at(Connection connection, Setup setup) {
        return new PostgresDialect(!Sql.ask(connection, "select count(*) from pg_extension where extname = 'citus'")
                .equals("0"));
    }

    @Override
    public Family family() {
        return Family.POSTGRESQL;
    }

    @Override
    public List<String> scripts() {
        return List.of("postgresql");
    }

    @Override
    public Syntax syntax() {
        return new PostgresSyntax(citus);
    }

    @Override
    public boolean hasNetworkTimeout() {
        return true;
    }

    @Override
    public boolean isLockTimeout(Throwable error) {
        return Errors.hasSqlState(error, LOCK_NOT_AVAILABLE);
    }

    /** Databases of one name on two servers differ by the server's number, which its standbys share. */
    @Override
    public String identity(Connection connection) {
        boolean maySeeServer = Sql.ask(connection, "select has_function_privilege('pg_control_system()', 'execute')")
                .equals("t");
        return Sql.ask(
                connection,
                maySeeServer
                        ? "select current_database() || ' on server ' || system_identifier from pg_control_system()"
                        : "select current_database()");
    }

    @Override
    public Encoding encoding(Connection connection) {
        String name = Sql.ask(connection, "show server_encoding");
        String charset = name.replace("SQL_ASCII", "UTF8")
                .replaceFirst("^WIN", "windows-")
                .replaceFirst("^KOI8", "KOI8-")
                .replace('_', '-');
        return new Encoding(name, Charset.isSupported(charset) ? Charset.forName(charset) : null);
    }

    /** A publication can forbid all updates of a table. The server says so even for a statement that meets no row. */
    @Override
    public void checkTables(Sql sql) {
        for (String table : sql.strings(MAY_BE_PUBLISHED, sql.schema().quoted())) {
            try {
                sql.update("delete from {" + table + "} where false");
            } catch (DataAccessException error) {
                if (!Errors.hasSqlState(error, NO_REPLICA_IDENTITY)) {
                    throw error;
                }
                throw new StartUpException(
                        "A publication keeps Rowcall from changing " + table + ": " + Errors.words(error),
                        "Give the table REPLICA IDENTITY DEFAULT, or take it out of the publication.",
                        error);
            }
        }
    }

    @Override
    public void useReadCommitted(Sql sql) {
        // For this transaction alone: a session setting would leak to other clients through PgBouncer.
        sql.sendWithNext("set transaction isolation level read committed");
    }

    @Override
    public boolean hasOpenWork(Connection connection) {
        try {
            return connection.unwrap(BaseConnection.class).getTransactionState() != TransactionState.IDLE;
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    @Override
    public void tune(Sql sql, Duration timeout, @Nullable Duration lockWait) {
        sql.sendWithNext(TUNE.replace("$", Long.toString(timeout.toMillis())));
        if (lockWait != null) {
            sql.sendWithNext("set local lock_timeout = " + lockWait.toMillis());
        }
    }

    /** A statement on few rows would be planned anew each time, which takes longer than it does. Citus needs that. */
    @Override
    public void keepPlans(Sql sql) {
        if (!citus && sql.isOwn()) {
            sql.sendWithNext("set local plan_cache_mode = force_generic_plan");
        }
    }

    /** Citus would pass the rows between them through its other workers, and so fail while one of those is down. */
    @Override
    public boolean chainsWrites() {
        return !citus;
    }

    @Override
    public void changeSchema(Database database, Function<Sql, List<ClassPathResource>> scripts) {
        new PostgresSchemaChange(database).run(scripts);
    }

    @Override
    public Optional<IndexBuilds> indexBuilds(Database database, List<ClassPathResource> scripts, boolean mayBuild) {
        return Optional.of(new PostgresIndexBuilds(database, scripts, mayBuild));
    }

    @Override
    public HintChannels hintChannels(Database database, Scheduler scheduler) {
        return new PostgresHintChannels(database, scheduler);
    }

    /** The setting ends with the transaction, though not with a savepoint. */
    @Override
    public void enterSchema(Sql sql, String schema) {
        sql.first(ENTER_SCHEMA, row -> row.text(1), new Schema(schema, syntax()).quoted(), schema)
                .filter(before -> sql.connection() instanceof NestedConnection)
                .ifPresent(before ->
                        sql.restoreWith(() -> sql.exists("select set_config('search_path', ?, true)", before)));
    }

    /** The driver's query reads the tables of all schemas. */
    @Override
    public Optional<Set<String>> existingTables(Sql sql, List<String> names) {
        return Optional.of(Set.copyOf(sql.strings(
                "select name from unnest(?::text[]) name where exists (select from pg_class where relname = name::name and relnamespace = to_regnamespace(?))",
                Sql.texts(names),
                sql.schema().quoted())));
    }

    @Override
    public Map<String, String> unpooledProperties(String url) {
        Map<String, String> properties = new HashMap<>(Map.of("ApplicationName", "Rowcall"));
        if (url.startsWith("jdbc:postgresql:")) {
            // They end a login on a network that swallows traffic. A wrapper of the driver may read them in another
            // unit.
            properties.putAll(Map.of("connectTimeout", "5", "socketTimeout", "5"));
        }
        if (ClassUtils.isVisible(PromptSockets.class, Driver.class.getClassLoader())) {
            properties.put("socketFactory", PromptSockets.class.getName());
        }
        return properties;
    }
}
