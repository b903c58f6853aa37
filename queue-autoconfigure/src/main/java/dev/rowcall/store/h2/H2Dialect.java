package dev.rowcall.store.h2;

import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.Syntax;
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
    public Syntax syntax() {
        return new Syntax() {
            @Override
            protected String plusMillis(String time, String millis) {
                return "dateadd(millisecond, cast(" + millis + " as bigint), " + time + ")";
            }
        };
    }

    @Override
    public void useReadCommitted(Sql sql) throws SQLException {
        // H2 has only the session's isolation.
        Connection connection = sql.connection();
        int before = connection.getTransactionIsolation();
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        sql.restoreWith(() -> connection.setTransactionIsolation(before));
    }

    @Override
    public void tune(Sql sql, Duration timeout, @Nullable Duration lockWait) {
        if (lockWait != null) {
            long before = sql.numbers("values (lock_timeout())").get(0);
            sql.execute("set lock_timeout " + lockWait.toMillis());
            sql.restoreWith(() -> sql.execute("set lock_timeout " + before));
        }
    }

    @Override
    protected String openWorkQuery() {
        return "select contains_uncommitted from information_schema.sessions where session_id = session_id()";
    }
}
