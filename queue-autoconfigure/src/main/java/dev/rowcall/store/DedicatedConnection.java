package dev.rowcall.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection outside the pool, so that handlers that hold every pooled one cannot cost the node its leases. */
public final class DedicatedConnection {

    private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(1);

    private static final Logger log = LoggerFactory.getLogger(DedicatedConnection.class);

    private final Database database;
    private final Duration timeout;
    private final Lock turn = new ReentrantLock(true);
    private volatile @Nullable Connection connection;
    private boolean readCommitted;

    public DedicatedConnection(Database database, Duration lease) {
        this.database = database;
        // A renewal that hangs must leave time for another before the lease ends.
        Duration shorter = Collections.min(List.of(database.timeout(), lease.dividedBy(4)));
        this.timeout = Collections.max(List.of(shorter, SHORTEST_TIMEOUT));
    }

    public <T> T inTransaction(Function<Tx, T> work) {
        turn.lock();
        boolean succeeded = false;
        try {
            Connection open = connect();
            T result = database.inEngineTransaction(open, timeout, null, readCommitted, work);
            succeeded = true;
            return result;
        } catch (SQLException error) {
            throw Tx.translate(error);
        } finally {
            if (!succeeded) {
                // After a failover the old connection may work, but on a server that takes no writes.
                close();
            }
            turn.unlock();
        }
    }

    /** A later transaction opens another. */
    public void close() {
        Connection open = connection;
        connection = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException error) {
            log.debug("The lease connection did not close cleanly", error);
        }
    }

    private Connection connect() throws SQLException {
        Connection open = connection;
        if (open == null) {
            open = database.connectUnpooled();
            connection = open;
            readCommitted = open.getTransactionIsolation() == Connection.TRANSACTION_READ_COMMITTED;
        }
        return open;
    }
}
