package dev.rowcall.store.mysql;

import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.util.Locale;

/** Bounds a transaction's waits. The server has only the session's settings, in whole seconds, so they are put back afterwards. */
final class Timeouts {

    private static final String RESTORE = "set wait_timeout = @rowcall_idle, innodb_lock_wait_timeout = @rowcall_lock";

    private Timeouts() {}

    /** The idle timeout frees the locks of a node that froze or was cut off inside the transaction. */
    static void set(Sql sql, Duration idle, Duration lockWait) {
        sql.execute(String.format(Locale.ROOT, """
                set @rowcall_idle = @@wait_timeout, @rowcall_lock = @@innodb_lock_wait_timeout,
                wait_timeout = %d, innodb_lock_wait_timeout = %d""", Math.max(1, idle.toSeconds()), Math.max(1, lockWait.toSeconds())));
        sql.restoreWith(() -> sql.execute(RESTORE));
    }
}
