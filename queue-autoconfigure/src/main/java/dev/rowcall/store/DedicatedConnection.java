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
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * One connection outside the pool, so that handlers that hold every pooled one cannot cost the node its leases. The
 * schemas of a server share it. While it cannot be opened, as when the server has no connection left, or another schema
 * keeps it waiting, the work goes through the pool.
 */
public final class DedicatedConnection {

    private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(1);
    private static final long MILLIS_BEHIND_ANOTHER_SCHEMA = 250;
    private static final Logger log = LoggerFactory.getLogger(DedicatedConnection.class);

    /** What the schemas share. */
    private static final class Link {
        final Lock turn = new ReentrantLock(true);
        volatile @Nullable Connection connection;
        volatile @Nullable Database user;
        volatile @Nullable String whyPooled;
        volatile @Nullable String whyUnreachable;
        boolean readCommitted;
    }

    @FunctionalInterface
    private interface Use<T> {
        T on(Connection connection, boolean readCommitted) throws SQLException;
    }

    private final Database database;
    private final Duration timeout;
    private final Link link;
    private final boolean owner;

    public DedicatedConnection(Database database, Duration lease) {
        // A renewal that hangs must leave time for another before the lease ends.
        this(
                database,
                Collections.max(
                        List.of(Collections.min(List.of(database.timeout(), lease.dividedBy(4))), SHORTEST_TIMEOUT)),
                new Link(),
                true);
    }

    private DedicatedConnection(Database database, Duration timeout, Link link, boolean owner) {
        this.database = database;
        this.timeout = timeout;
        this.link = link;
        this.owner = owner;
    }

    /** The same connection for another schema of the server. Closing that does nothing. */
    public DedicatedConnection of(Database other) {
        return new DedicatedConnection(other, timeout, link, false);
    }

    public <T> T inTransaction(Function<Transaction, T> work) {
        return use((connection, readCommitted) ->
                database.inEngineTransaction(connection, timeout, null, readCommitted, work));
    }

    /** For one query, which is given up after a second. */
    public <T> T atAGlance(Function<Transaction, T> query) {
        return use((connection, readCommitted) -> database.inEngineStatement(connection, SHORTEST_TIMEOUT, query));
    }

    /** Why the latest transaction had to go through the pool. */
    public Optional<String> whyPooled() {
        return Optional.ofNullable(link.whyPooled);
    }

    /** Why the latest transaction got no connection in either way. */
    public Optional<String> whyUnreachable() {
        return Optional.ofNullable(link.whyUnreachable);
    }

    /** A later transaction opens another. */
    public void close() {
        if (owner) {
            disconnect();
        }
    }

    private <T> T use(Use<T> work) {
        try {
            if (takeTurn()) {
                return inTurn(work);
            }
            try (Connection borrowed = database.borrowBriefly()) {
                return work.on(borrowed, false);
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    /** Returns false if another schema keeps the connection for too long. */
    private boolean takeTurn() {
        try {
            while (!link.turn.tryLock(MILLIS_BEHIND_ANOTHER_SCHEMA, TimeUnit.MILLISECONDS)) {
                Database user = link.user;
                if (user != null
                        && !user.schema().name().equals(database.schema().name())) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException stopped) {
            // A handler may have been interrupted, and its outcome must still be worked out.
            link.turn.lock();
            Thread.currentThread().interrupt();
            return true;
        }
    }

    private <T> T inTurn(Use<T> work) throws SQLException {
        boolean succeeded = false;
        try {
            link.user = database;
            SQLException refusal = link.connection == null ? connect() : null;
            T result = refusal == null
                    ? work.on(Objects.requireNonNull(link.connection), link.readCommitted)
                    : throughThePool(work, refusal);
            succeeded = true;
            return result;
        } finally {
            if (!succeeded) {
                // After a failover the old connection may work, but on a server that takes no writes.
                disconnect();
            }
            link.turn.unlock();
        }
    }

    private void disconnect() {
        Connection open = link.connection;
        link.connection = null;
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
        link.connection = open;
        link.whyPooled = null;
        link.whyUnreachable = null;
        link.readCommitted = open.getTransactionIsolation() == Connection.TRANSACTION_READ_COMMITTED;
        return null;
    }

    private <T> T throughThePool(Use<T> work, SQLException refusal) throws SQLException {
        Connection borrowed;
        try {
            borrowed = database.borrowBriefly();
        } catch (SQLException none) {
            link.whyUnreachable = Errors.summary(refusal);
            refusal.addSuppressed(none);
            throw refusal;
        }
        link.whyUnreachable = null;
        try (borrowed) {
            T result = work.on(borrowed, false);
            if (link.whyPooled == null) {
                log.warn(
                        "Rowcall cannot open its own connection, and renews leases through the pool until it can: {}",
                        Errors.summary(refusal));
            }
            link.whyPooled = Errors.summary(refusal);
            return result;
        }
    }
}
