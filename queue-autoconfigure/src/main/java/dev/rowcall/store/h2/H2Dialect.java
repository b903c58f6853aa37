package dev.rowcall.store.h2;

import dev.rowcall.store.Tx;
import dev.rowcall.store.standard.StandardDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** H2 2.5, which honours the lock hint. */
public final class H2Dialect extends StandardDialect {

    public H2Dialect() {
        super("H2");
    }

    @Override
    public String nowPlusMillis() {
        return "dateadd(millisecond, cast(? as bigint), current_timestamp)";
    }

    @Override
    public String isOneOf(String column) {
        return column + " = any(?)";
    }

    @Override
    public boolean skipsLockedRows() {
        return true;
    }

    @Override
    public void useReadCommitted(Tx tx) throws SQLException {
        // H2 has only the session's isolation.
        Connection connection = tx.connection();
        int before = connection.getTransactionIsolation();
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        tx.restoreWith(() -> connection.setTransactionIsolation(before));
    }

    @Override
    public void tune(Tx tx, Duration timeout, @Nullable Duration lockWait) {
        if (lockWait != null) {
            int before =
                    tx.query("values (lock_timeout())", row -> row.getInt(1)).get(0);
            tx.execute("set lock_timeout " + lockWait.toMillis());
            tx.restoreWith(() -> tx.execute("set lock_timeout " + before));
        }
    }

    @Override
    protected String openWorkQuery() {
        return "select contains_uncommitted from information_schema.sessions where session_id = session_id()";
    }
}
