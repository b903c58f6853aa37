package dev.rowcall.store.standard;

import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.task.Task;
import dev.rowcall.task.ThreadScheduler;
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
 * which its holder renews. A node that dies leaves it for a minute. Such scripts must be able to run again after they were cut short.
 */
final class StandardSchemaChange {

    private static final Logger log = LoggerFactory.getLogger(StandardSchemaChange.class);

    private static final Duration ABANDONED = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private static final Duration RENEWAL = Duration.ofSeconds(1);
    private static final int LOOKS_TO_BE_SURE = 60;
    private static final String ABANDONED_LOCK = " from {rowcall_schema_lock} where locked_at < {now + ? ms}";

    private final Database database;

    StandardSchemaChange(Database database) {
        this.database = database;
    }

    void run(Function<Sql, List<ClassPathResource>> scripts) {
        database.inOwnTransaction(tx -> createLockTable(tx.sql()));
        // A long statement may have held up the renewal too, so the lock must look abandoned for some time.
        for (int looks = 0;
                !database.inOwnTransaction(tx -> tryLock(tx.sql()));
                LockSupport.parkNanos(PAUSE.toNanos())) {
            looks = database.inOwnTransaction(tx -> tx.sql().exists("select 1" + ABANDONED_LOCK, -ABANDONED.toMillis()))
                    ? looks + 1
                    : 0;
            if (looks > LOOKS_TO_BE_SURE) {
                database.inOwnTransaction(tx -> tx.sql().update("delete" + ABANDONED_LOCK, -ABANDONED.toMillis()));
            }
        }
        Task renewal = new Task("schema-lock", this::renew);
        new ThreadScheduler().add(renewal);
        renewal.runWithin(RENEWAL);
        try {
            database.inOwnTransaction(tx -> runInSchema(tx.sql(), scripts.apply(tx.sql())));
        } finally {
            renewal.stop(RENEWAL);
            database.inOwnTransaction(tx -> tx.sql().update("delete from {rowcall_schema_lock}"));
        }
    }

    private Duration renew() {
        database.inOwnTransaction(tx -> tx.sql().update("update {rowcall_schema_lock} set locked_at = {now}"));
        return RENEWAL;
    }

    private int createLockTable(Sql sql) {
        if (!currentSchema(sql).equals(database.schema())) {
            sql.execute("create schema if not exists " + database.schema().quoted());
        }
        return sql.update(
                "create table if not exists {rowcall_schema_lock} (id integer primary key, locked_at timestamp with time zone not null)");
    }

    private static boolean tryLock(Sql sql) {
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
