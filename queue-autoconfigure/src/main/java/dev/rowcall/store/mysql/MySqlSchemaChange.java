package dev.rowcall.store.mysql;

import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.EncodedResource;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/**
 * Runs schema scripts under a lock of the session, which ends when its node dies. Each DDL statement commits, so the scripts must be able
 * to run again after they were cut short.
 */
final class MySqlSchemaChange {

    private static final Logger log = LoggerFactory.getLogger(MySqlSchemaChange.class);
    private static final int PATIENCE_SECONDS = 120;

    /** The scripts' block comments are for the server, which runs those that name its kind. */
    private static final String NO_BLOCK_COMMENTS = "\0";

    private final Database database;

    /** A lock's name has at most 64 characters, and is the same on the whole server. */
    private final String lock;

    MySqlSchemaChange(Database database) {
        this.database = database;
        this.lock =
                "rowcall-schema-" + Integer.toHexString(database.schema().name().hashCode());
    }

    void run(Function<Sql, List<ClassPathResource>> scripts) {
        database.inOwnTransaction(tx -> {
            Sql sql = tx.sql();
            if (sql.numbers("select get_lock(?, ?)", lock, PATIENCE_SECONDS).get(0) != 1) {
                throw new StartUpException(
                        "Another node has been installing Rowcall's tables for more than " + PATIENCE_SECONDS + " s.",
                        "See what it waits for with SHOW PROCESSLIST, and start again.");
            }
            try {
                return runInSchema(sql, scripts.apply(sql));
            } finally {
                sql.numbers("select release_lock(?)", lock);
            }
        });
    }

    private boolean runInSchema(Sql sql, List<ClassPathResource> scripts) {
        Schema schema = database.schema();
        // IF NOT EXISTS would need the right to create databases even when there is nothing to create.
        if (!sql.exists("select 1 from information_schema.schemata where schema_name = ?", schema.name())) {
            sql.execute("create database " + schema.quoted());
        }
        String before = sql.strings("select database()").get(0);
        sql.execute("use " + schema.quoted());
        try {
            for (ClassPathResource script : scripts) {
                log.info("Running {} in schema {}", script.getPath(), schema.quoted());
                ScriptUtils.executeSqlScript(
                        sql.connection(),
                        new EncodedResource(script, StandardCharsets.UTF_8),
                        false,
                        false,
                        "--",
                        ";",
                        NO_BLOCK_COMMENTS,
                        NO_BLOCK_COMMENTS);
            }
            // The next node must see the versions once it has the lock.
            sql.execute("commit");
            return true;
        } finally {
            sql.execute("use " + new Schema(before, schema.syntax()).quoted());
        }
    }
}
