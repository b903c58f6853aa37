package dev.rowcall.store.standard;

import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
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

    StandardSchemaChange(Database database) {
        this.database = database;
    }

    void run(Function<Sql, List<ClassPathResource>> scripts) {
        database.inOwnTransaction(tx -> createLockTable(tx.sql()));
        while (!database.inOwnTransaction(tx -> tryLock(tx.sql()))) {
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        try {
            database.inOwnTransaction(tx -> runInSchema(tx.sql(), scripts.apply(tx.sql())));
        } finally {
            database.inOwnTransaction(tx -> tx.sql().update("delete from {rowcall_schema_lock}"));
        }
    }

    private int createLockTable(Sql sql) {
        if (!currentSchema(sql).equals(database.schema())) {
            sql.execute("create schema if not exists " + database.schema().quoted());
        }
        return sql.update(
                "create table if not exists {rowcall_schema_lock} (id integer primary key, locked_at timestamp with time zone not null)");
    }

    private static boolean tryLock(Sql sql) {
        sql.update("delete from {rowcall_schema_lock} where locked_at < {now + ? ms}", -ABANDONED.toMillis());
        return sql.insertIfAbsent("insert into {rowcall_schema_lock} values (1, {now}) {if absent}");
    }

    private boolean runInSchema(Sql sql, List<ClassPathResource> scripts) {
        // A script that gave up on a lock would leave its tables hidden from the other nodes.
        database.dialect().tune(sql, ABANDONED, ABANDONED.dividedBy(2));
        Schema before = currentSchema(sql);
        sql.execute("set schema " + database.schema().quoted());
        try {
            for (ClassPathResource script : scripts) {
                log.info(
                        "Running {} in schema {}",
                        script.getPath(),
                        database.schema().quoted());
                ScriptUtils.executeSqlScript(sql.connection(), new EncodedResource(script, StandardCharsets.UTF_8));
            }
            return true;
        } finally {
            sql.execute("set schema " + before.quoted());
        }
    }

    private static Schema currentSchema(Sql sql) {
        return new Schema(
                sql.strings("values (current_schema)").get(0), sql.schema().syntax());
    }
}
