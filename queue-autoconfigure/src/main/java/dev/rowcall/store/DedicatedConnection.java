package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.task.Errors;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * One connection outside the pool, so that handlers that hold every pooled one cannot cost the node its leases. While it
 * cannot be opened, as when the server has no connection left, the work goes through the pool.
 */
public final class DedicatedConnection {
    private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(1);
    private static final Logger log = LoggerFactory.getLogger(DedicatedConnection.class);

    private final Database database;
    private final Duration timeout;
    private final Lock turn = new ReentrantLock(true);
    private volatile @Nullable Connection connection;
    private volatile @Nullable String whyPooled;
    private boolean readCommitted;

    public DedicatedConnection(Database database, Duration lease) {
        this.database = database;
        // A renewal that hangs must leave time for another before the lease ends.
        Duration shorter = Collections.min(List.of(database.timeout(), lease.dividedBy(4)));
        this.timeout = Collections.max(List.of(shorter, SHORTEST_TIMEOUT));
    }

    public <T> T inTransaction(Function<Transaction, T> work) {
        turn.lock();
        boolean succeeded = false;
        try {
            SQLException refusal = connection == null ? connect() : null;
            T result = refusal == null
                    ? database.inEngineTransaction(
                            Objects.requireNonNull(connection), timeout, null, readCommitted, work)
                    : throughThePool(work, refusal);
            succeeded = true;
            return result;
        } catch (SQLException error) {
            throw Sql.translate(error);
        } finally {
            if (!succeeded) {
                // After a failover the old connection may work, but on a server that takes no writes.
                close();
            }
            turn.unlock();
        }
    }

    /** Why the latest transaction had to go through the pool. */
    public Optional<String> whyPooled() {
        return Optional.ofNullable(whyPooled);
    }

    /** A later transaction opens another. */
    public void close() {
        Connection open = connection;
        connection = null;
        JdbcUtils.closeConnection(open);
    }

    /** Returns why it could not. */
    private @Nullable SQLException connect() throws SQLException {
        Connection open;
        try {
            open = database.connectUnpooled();
        } catch (SQLException refusal) {
            return refusal;
        }
        connection = open;
        whyPooled = null;
        readCommitted = open.getTransactionIsolation() == Connection.TRANSACTION_READ_COMMITTED;
        return null;
    }

    private <T> T throughThePool(Function<Transaction, T> work, SQLException refusal) throws SQLException {
        Connection borrowed;
        try {
            borrowed = database.borrowBriefly();
        } catch (SQLException none) {
            refusal.addSuppressed(none);
            throw refusal;
        }
        try (borrowed) {
            T result = database.inEngineTransaction(borrowed, timeout, null, false, work);
            if (whyPooled == null) {
                log.warn(
                        "Rowcall cannot open its own connection, and renews leases through the pool until it can: {}",
                        Errors.summary(refusal));
            }
            whyPooled = Errors.summary(refusal);
            return result;
        }
    }
}
