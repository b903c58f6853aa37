package dev.rowcall.store;

import dev.rowcall.store.jdbc.CallerTransactions;
import dev.rowcall.store.jdbc.Connector;
import dev.rowcall.store.jdbc.Loan;
import dev.rowcall.store.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.support.JdbcUtils;

/** The ways to one server: its pool, connections outside that, and those of callers' transactions. Its schemas share them. */
final class Connections {

    private final DataSource pool;
    private final Connector unpooled;
    private final Connector hurriedPool;
    private final DatabaseIdentity identity;
    private final CallerTransactions callers;
    private final Locator locator;
    private final Dialect dialect;

    Connections(DataSource pool, DataSource unpooled, Platform platform, Locator locator) {
        this.pool = pool;
        this.unpooled = new Connector(unpooled, Duration.ofSeconds(10));
        this.hurriedPool = new Connector(pool, Duration.ofSeconds(1));
        this.identity = platform.identity();
        this.callers = new CallerTransactions(pool, platform.dialect()::hasOpenWork);
        this.locator = locator;
        this.dialect = platform.dialect();
        locator.register(platform);
    }

    Connection pooled() throws SQLException {
        Optional<Connection> lent = Loan.of(pool);
        return lent.isPresent() ? lent.get() : checked(pool.getConnection());
    }

    Connection pooledWithinAMoment() throws SQLException {
        return checked(hurriedPool.connect());
    }

    Connection unpooled() throws SQLException {
        return checked(unpooled.connect());
    }

    /** Null if this thread has no transaction there. */
    CallerTransactions.@Nullable Caller caller(Platform database) {
        if (locator.isInUse()) {
            return locator.callerOn(database);
        }
        CallerTransactions.Caller caller = callers.current();
        try {
            if (caller != null) {
                identity.require(caller.connection());
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
        return caller;
    }

    Loan lend(Connection callers) {
        return new Loan(pool, callers);
    }

    boolean isOneOfSeveral() {
        return locator.isInUse();
    }

    private Connection checked(Connection connection) throws SQLException {
        try {
            identity.require(connection);
            return connection;
        } catch (SQLException | RuntimeException | Error error) {
            JdbcUtils.closeConnection(connection);
            throw error;
        }
    }

    /** The server's own timeout comes first and keeps the connection. This one is for a reply that never comes. */
    <T> T withNetworkTimeout(Connection connection, Duration limit, Work<T> work) throws SQLException {
        if (!dialect.hasNetworkTimeout()) {
            return work.apply(connection);
        }
        int before = connection.getNetworkTimeout();
        connection.setNetworkTimeout(Runnable::run, (int) limit.plusSeconds(1).toMillis());
        T result;
        try {
            result = work.apply(connection);
        } catch (SQLException | RuntimeException | Error error) {
            try {
                // After a failover it leads to a standby, and an Error may have struck the driver in mid-message.
                if (error instanceof Error || dialect.isReadOnly(error)) {
                    connection.abort(Runnable::run);
                }
                // If it is closed, this is also how the pool finds out.
                connection.setNetworkTimeout(Runnable::run, before);
            } catch (SQLException closed) {
                error.addSuppressed(closed);
            }
            throw error;
        }
        connection.setNetworkTimeout(Runnable::run, before);
        return result;
    }

    @FunctionalInterface
    interface Work<T> {
        T apply(Connection connection) throws SQLException;
    }
}
