package dev.rowcall.store.h2;

import dev.rowcall.store.Dialect;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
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

    /** A timeout, a cancel and a shutdown interrupt a handler, and H2 closes a file that an interrupted thread touches. */
    @Override
    public Dialect at(Connection connection, Setup setup) throws SQLException {
        String path = connection.getMetaData().getURL().replaceFirst("^jdbc:h2:(file:)?", "");
        if (path.matches("(?s)(mem|tcp|ssl|zip|memFS|memLZF|nioMemFS|nioMemLZF):.*")) {
            return this;
        }
        boolean survivesInterrupts = path.matches("(?s)(\\w+:)*(retry|async):.*");
        boolean closesAtExit =
                setup.url() != null && !setup.url().matches("(?is).*;DB_CLOSE_ON_EXIT=(false|no|f|n|0)(;.*)?");
        if (!survivesInterrupts || closesAtExit) {
            throw new StartUpException(
                    "With this URL, H2 would close the whole database when a job is cancelled or times out, or at exit before jobs have finished.",
                    "Use jdbc:h2:%s%s;DB_CLOSE_ON_EXIT=FALSE, with your other settings but AUTO_SERVER. It opens the same file."
                            .formatted(survivesInterrupts ? "" : "retry:", path));
        }
        return this;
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
