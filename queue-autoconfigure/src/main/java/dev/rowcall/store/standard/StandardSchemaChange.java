package dev.rowcall.store.standard;

import dev.rowcall.store.Database;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Schema;
import dev.rowcall.store.Tx;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.EncodedResource;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/**
 * Runs schema scripts where each DDL statement commits and so frees every lock. The lock is therefore a committed row,
 * which a node that dies leaves for a minute. Such scripts must be able to run again after they were cut short.
 */
final class StandardSchemaChange {

    private static final Logger log = LoggerFactory.getLogger(StandardSchemaChange.class);

    private static final Duration ABANDONED = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final Database database;
    private final String lock;

    StandardSchemaChange(Database database) {
        this.database = database;
        this.lock = database.schema().qualify("rowcall_schema_lock");
    }

    void run(Function<Tx, List<ClassPathResource>> scripts) {
        database.inOwnTransaction(this::createLockTable);
        while (!database.inOwnTransaction(this::tryLock)) {
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        try {
            database.inOwnTransaction(tx -> runInSchema(tx, scripts.apply(tx)));
        } finally {
            database.inOwnTransaction(tx -> tx.update("delete from " + lock));
        }
    }

    private int createLockTable(Tx tx) {
        if (!currentSchema(tx).equals(database.schema())) {
            tx.execute("create schema if not exists " + database.schema().quoted());
        }
        return tx.update("create table if not exists " + lock
                + " (id integer primary key, locked_at timestamp with time zone not null)");
    }

    private boolean tryLock(Tx tx) {
        Dialect dialect = tx.dialect();
        tx.update("delete from " + lock + " where locked_at < " + dialect.nowPlusMillis(), -ABANDONED.toMillis());
        return dialect.inserts().ifAbsent(tx, "insert into " + lock + " values (1, " + dialect.now() + ")");
    }

    private boolean runInSchema(Tx tx, List<ClassPathResource> scripts) {
        Schema before = currentSchema(tx);
        tx.execute("set schema " + database.schema().quoted());
        try {
            for (ClassPathResource script : scripts) {
                log.info(
                        "Running {} in schema {}",
                        script.getPath(),
                        database.schema().quoted());
                ScriptUtils.executeSqlScript(tx.connection(), new EncodedResource(script, StandardCharsets.UTF_8));
            }
            return true;
        } finally {
            tx.execute("set schema " + before.quoted());
        }
    }

    private static Schema currentSchema(Tx tx) {
        return tx.first("values (current_schema)", row -> new Schema(row.getString(1)))
                .orElseThrow();
    }
}
