package dev.rowcall.store.mysql;

import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.util.Locale;

/** Bounds a transaction's waits. The server has only the session's settings, in whole seconds, so they are put back afterwards. */
final class Timeouts {

    /** Each server reads only its own kind of comment. */
    private static final String RESTORE = """
            set wait_timeout = @rowcall_idle, innodb_lock_wait_timeout = @rowcall_lock, lock_wait_timeout = @rowcall_table
                /*!80017 , max_execution_time = @rowcall_run */ /*M! , max_statement_time = @rowcall_run */""";

    private Timeouts() {}

    /** The timeout ends a long query. It also frees the locks of a node that froze or was cut off inside the transaction. */
    static void set(Sql sql, Duration timeout, Duration lockWait) {
        sql.execute(
                String.format(Locale.ROOT, """
                set @rowcall_idle = @@wait_timeout, @rowcall_lock = @@innodb_lock_wait_timeout, @rowcall_table = @@lock_wait_timeout,
                    wait_timeout = %1$d, innodb_lock_wait_timeout = %2$d, lock_wait_timeout = %1$d
                    /*!80017 , @rowcall_run = @@max_execution_time, max_execution_time = %1$d000 */
                    /*M! , @rowcall_run = @@max_statement_time, max_statement_time = %1$d */""", Math.max(1, timeout.toSeconds()), Math.max(1, lockWait.toSeconds())));
        sql.restoreWith(() -> sql.execute(RESTORE));
    }
}
