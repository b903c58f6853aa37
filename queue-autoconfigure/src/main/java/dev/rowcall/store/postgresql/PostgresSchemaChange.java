package dev.rowcall.store.postgresql;

import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.store.schema.Scripts;
import dev.rowcall.task.Backoff;
import dev.rowcall.task.Errors;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;

/**
 * Runs schema scripts beside a working queue, each in a transaction of its own. A statement that waits for a table's lock
 * holds up all who come after it, so it soon gives up, and the script is tried again.
 */
final class PostgresSchemaChange {
    private static final Logger log = LoggerFactory.getLogger(PostgresSchemaChange.class);

    /** "rowcall" in ASCII. */
    private static final long SCHEMA_LOCK = 0x726f7763616c6cL;

    /** A lock timeout, a deadlock, and a session that the idle timeout has ended. */
    private static final Pattern PASSING = Pattern.compile("55P03|40P01|25P03|08006");

    private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(500), 1.5, Duration.ofSeconds(5));
    private static final int PATIENCE_IN_STATEMENT_TIMEOUTS = 4;

    /** This lock holds up no enqueue or claim, and a wait of over a second for it is what makes autovacuum give way. A queue table is known by one of its columns. */
    private static final String OUTWAIT_VACUUM = """
            set local lock_timeout = '3s';
            do $$
            declare
                name regclass;
            begin
                for name in select oid from pg_class where pg_table_is_visible(oid) and pg_has_role(relowner, 'usage')
                    and relkind = 'r' and (relname in ('rowcall_lease', 'rowcall_order_key')
                         or oid in (select attrelid from pg_attribute where attname = 'start_marked'))
                loop
                    execute format('lock table %s in share update exclusive mode', name);
                end loop;
            end
            $$;
            """;

    /** The idle timeout frees the script's locks if this node freezes before its commit. */
    private static final String BRIEFLY =
            "set local statement_timeout = 0; set local lock_timeout = '500ms'; set local idle_in_transaction_session_timeout = '1s';\n";

    private final Database database;

    PostgresSchemaChange(Database database) {
        this.database = database;
    }

    void run(Function<Sql, List<ClassPathResource>> scripts) {
        Duration patience = database.timeout().multipliedBy(PATIENCE_IN_STATEMENT_TIMEOUTS);
        long deadline = System.nanoTime() + patience.toNanos();
        int failures = 0;
        for (boolean more = true; more; ) {
            try {
                boolean contended = failures > 0;
                more = database.inOwnTransaction(tx -> runFirst(tx.sql(), scripts, contended));
            } catch (DataAccessException error) {
                if (!Errors.hasSqlState(error, PASSING)) {
                    throw error;
                }
                if (deadline - System.nanoTime() < 0) {
                    throw new StartUpException(
                            "Rowcall could not upgrade its tables in %d s, because other transactions kept them locked: %s"
                                    .formatted(patience.toSeconds(), Errors.words(error)),
                            "End the oldest transactions in pg_stat_activity, such as a backup's, and start again. Running nodes are not affected.",
                            error);
                }
                log.info("Rowcall's tables are in use, so the script is tried again: {}", Errors.words(error));
                LockSupport.parkNanos(BACKOFF.after(++failures).toNanos());
            }
        }
    }

    /** Returns whether there is another. */
    private boolean runFirst(Sql sql, Function<Sql, List<ClassPathResource>> scripts, boolean contended) {
        sql.execute("set local idle_in_transaction_session_timeout = '1min'; select pg_advisory_xact_lock("
                + SCHEMA_LOCK + ")");
        enterSchema(sql, database.schema());
        List<ClassPathResource> missing = scripts.apply(sql);
        if (!missing.isEmpty()) {
            log.info(
                    "Running {} in schema {}",
                    missing.get(0).getPath(),
                    database.schema().quoted());
            sql.execute((contended ? OUTWAIT_VACUUM : "") + BRIEFLY + Scripts.read(missing.get(0)));
        }
        return missing.size() > 1;
    }

    private static void enterSchema(Sql sql, Schema schema) {
        // IF NOT EXISTS would need the right to create schemas even when there is nothing to create.
        if (!sql.exists("select 1 from pg_namespace where nspname = ?", schema.name())) {
            sql.execute("create schema " + schema.quoted());
        }
        sql.execute("set local search_path to " + schema.quoted());
    }
}
