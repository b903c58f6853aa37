package dev.rowcall.store;

import dev.rowcall.store.jdbc.CallerTransactions;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Loan;
import dev.rowcall.store.jdbc.NestedConnection;
import dev.rowcall.store.jdbc.Placeholders;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.util.Assert;

/** Runs work against the queue's database, in the kind of transaction that the work needs. */
public final class Database {

    private static final Duration SHORT_LOCK_WAIT = Duration.ofMillis(100);

    private final Connections connections;
    private final Platform platform;
    private final Supplier<SessionFactory> sessions;
    private final Duration timeout;

    private final SecondConnection second;
    private boolean joinsCallers;

    /** The timeout bounds each statement of the engine. Calls from the application keep the application's limits. */
    public Database(
            DataSource pool,
            DataSource unpooled,
            Platform platform,
            Supplier<SessionFactory> sessions,
            Duration timeout) {
        this(pool, unpooled, platform, sessions, timeout, new Locator(product -> Optional.empty()));
    }

    public Database(
            DataSource pool,
            DataSource unpooled,
            Platform platform,
            Supplier<SessionFactory> sessions,
            Duration timeout,
            Locator locator) {
        this.connections = new Connections(pool, unpooled, platform, locator);
        this.platform = platform;
        this.sessions = sessions;
        this.timeout = timeout;
        this.second = new SecondConnection(new DedicatedConnection(this, timeout));
    }

    private Database(Database original, Platform platform) {
        this.connections = original.connections;
        this.platform = platform;
        this.sessions = original.sessions;
        this.timeout = original.timeout;
        this.second = original.second.of(this);
    }

    /** Another on the same connections. See {@link Platform} for the two schemas. */
    public Database in(String tables, String home) {
        return new Database(this, platform.in(tables, home));
    }

    public Platform platform() {
        return platform;
    }

    public Dialect dialect() {
        return platform.dialect();
    }

    public Schema schema() {
        return platform.schema();
    }

    public Encoding encoding() {
        return platform.encoding();
    }

    /** Whether this is a training run with no database, in which nothing may be stored. */
    public boolean isOffline() {
        return platform.offline();
    }

    /** Whether that is the isolation of a transaction that asks for no other. */
    public boolean isAtReadCommitted() {
        return platform.readCommitted();
    }

    public Duration timeout() {
        return timeout;
    }

    /** The same database for the test kit, with the engine's transactions inside the caller's where there is one. */
    public Database joiningCallers() {
        Database joining = new Database(this, platform);
        joining.joinsCallers = true;
        return joining;
    }

    /** For the test kit: the connection of the caller's transaction, if there is one. */
    public Optional<Loan> lend() {
        return Optional.ofNullable(connections.caller(platform)).map(caller -> connections.lend(caller.connection()));
    }

    /** For tests, which set the clock that statements read. */
    public Placeholders placeholders() {
        return platform.placeholders();
    }

    /** Runs background work in a bounded transaction of its own, on a pooled connection. */
    public <T> T inEngineTransaction(Function<Transaction, T> work) {
        return inEngineTransaction(null, work);
    }

    /**
     * As {@link #inEngineTransaction}, for work on rows that an application's open transaction may hold. Empty, with
     * nothing changed, if it met such a row.
     */
    public <T> Optional<T> unlessLocked(Function<Transaction, T> work) {
        try {
            return Optional.of(inEngineTransaction(SHORT_LOCK_WAIT, tx -> {
                tx.sql().giveUpAtLocks();
                return work.apply(tx);
            }));
        } catch (RuntimeException error) {
            if (dialect().isLockTimeout(error)) {
                return Optional.empty();
            }
            throw error;
        }
    }

    /** Runs one bounded statement that commits by itself, which saves two round trips. */
    public <T> T inEngineStatement(Function<Transaction, T> work) {
        return onPooledConnection(
                connection -> connections.withNetworkTimeout(connection, timeout, same -> autoCommitted(same, work)));
    }

    /** Runs in a transaction of its own on a pooled connection, for as long as it takes. */
    public <T> T inOwnTransaction(Function<Transaction, T> work) {
        return onPooledConnection(connection -> inTransaction(connection, platform.readCommitted(), work));
    }

    /** Reads in the caller's transaction if there is one. */
    public <T> T read(Function<Transaction, T> work) {
        return inCallersOrOwn(work, WithoutTransaction.READ);
    }

    /** Runs in the caller's transaction if there is one, and else in one that is bounded and keeps to indexes, as the engine's are. */
    public <T> T bounded(Function<Transaction, T> work) {
        return forCaller(
                work,
                WithoutTransaction.READ,
                connection -> inEngineTransaction(connection, timeout, null, platform.readCommitted(), work));
    }

    /** Writes in the caller's transaction, or else in one of its own. */
    public <T> T write(Function<Transaction, T> work) {
        return write(work, false);
    }

    /** With the flag, it throws in place of using a transaction of its own. */
    public <T> T write(Function<Transaction, T> work, boolean needsCallers) {
        refuseReadOnly();
        return inCallersOrOwn(
                tx -> {
                    dialect().beforeWrites(tx.sql());
                    return work.apply(tx);
                },
                needsCallers ? WithoutTransaction.REFUSE : WithoutTransaction.WRITE);
    }

    /** As {@link #write}, for a single INSERT that reads nothing, and so needs no transaction around it. */
    public <T> T insert(Function<Transaction, T> work, boolean needsCallers) {
        refuseReadOnly();
        return forCaller(
                work,
                needsCallers ? WithoutTransaction.REFUSE : WithoutTransaction.WRITE,
                connection -> autoCommitted(connection, work));
    }

    /** Runs in the caller's transaction, which must exist. */
    public <T> T inCallerTransaction(Function<Transaction, T> work) {
        return forCaller(work, WithoutTransaction.READ, connection -> {
            throw new IllegalStateException("No transaction is open on the queue's DataSource");
        });
    }

    /** Keeps the caller's transaction in this database's {@link Platform#home()}. Returns false if it has none on this server. */
    public boolean enterCallersTransaction() {
        return connections.caller(platform) != null
                && inCallerTransaction(tx -> {
                    try {
                        dialect().enterSchema(tx.sql(), platform.home());
                        return true;
                    } catch (SQLException error) {
                        throw Sql.translate(error);
                    }
                });
    }

    public SecondConnection secondConnection() {
        return second;
    }

    /** Opens a connection outside the pool, which the caller closes. */
    public Connection connectUnpooled() throws SQLException {
        return connections.unpooled();
    }

    /** Takes a connection from the pool if one is free within a moment. */
    Connection borrowBriefly() throws SQLException {
        return connections.pooledWithinAMoment();
    }

    /** As {@link #inEngineStatement}, within this limit and with the settings of the engine's transactions. */
    <T> T inEngineStatement(Connection connection, Duration limit, Function<Transaction, T> work) throws SQLException {
        return connections.withNetworkTimeout(
                connection,
                limit,
                same -> autoCommitted(same, tx -> {
                    dialect().tune(tx.sql(), limit, null);
                    return work.apply(tx);
                }));
    }

    private void refuseReadOnly() {
        Assert.state(
                !CallerTransactions.isReadOnly() || connections.caller(platform) == null,
                "Rowcall cannot write in a read-only transaction, so nothing was stored. Remove readOnly = true, or call it in a new transaction");
    }

    private <T> T inEngineTransaction(@Nullable Duration lockWait, Function<Transaction, T> work) {
        if (joinsCallers) {
            return write(work);
        }
        return onPooledConnection(
                connection -> inEngineTransaction(connection, timeout, lockWait, platform.readCommitted(), work));
    }

    <T> T inEngineTransaction(
            Connection connection,
            Duration limit,
            @Nullable Duration lockWait,
            boolean readCommitted,
            Function<Transaction, T> work)
            throws SQLException {
        return connections.withNetworkTimeout(
                connection,
                limit,
                same -> inTransaction(same, readCommitted, tx -> {
                    if (!(connection instanceof NestedConnection)) {
                        dialect().tune(tx.sql(), limit, lockWait);
                    }
                    dialect().beforeWrites(tx.sql());
                    return work.apply(tx);
                }));
    }

    private <T> T inCallersOrOwn(Function<Transaction, T> work, WithoutTransaction without) {
        return forCaller(work, without, connection -> inTransaction(connection, platform.readCommitted(), work));
    }

    private <T> T forCaller(Function<Transaction, T> work, WithoutTransaction without, Connections.Work<T> onItsOwn) {
        CallerTransactions.Caller caller = connections.caller(platform);
        if (caller == null) {
            if (without != WithoutTransaction.READ) {
                CallerTransactions.refuseIfAnotherIsOpen(connections.isOneOfSeveral());
            }
            without.check();
            return onPooledConnection(onItsOwn);
        }
        Connection connection = caller.connection();
        try {

            if (!caller.inTransaction()) {
                without.check();
                return onItsOwn.apply(connection);
            }
            Sql sql = sql(connection, false);
            try (sql) {
                Transaction tx = new Transaction(this, sql);
                T result = work.apply(tx);
                caller.afterCommit(tx.afterCommitActions());
                return result;
            } finally {
                sql.restoring().ifPresent(caller::afterCompletion);
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    private Sql sql(Connection connection, boolean ownTransaction) {
        return new Sql(connection, platform.placeholders(), platform.encoding(), sessions, second, ownTransaction);
    }

    private <T> T onPooledConnection(Connections.Work<T> work) {
        try (Connection connection = connections.pooled()) {
            return work.apply(connection);
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    private <T> T inTransaction(Connection connection, boolean readCommitted, Function<Transaction, T> work)
            throws SQLException {
        return withAutoCommit(connection, false, tx -> {
            try {
                if (!readCommitted && !(connection instanceof NestedConnection)) {
                    // Without auto-commit, a read may have begun a transaction already, whose level cannot be changed.
                    if (dialect().hasOpenWork(connection)) {
                        connection.commit();
                    }
                    dialect().useReadCommitted(tx.sql());
                }
            } catch (SQLException error) {
                throw Sql.translate(error);
            }
            return work.apply(tx);
        });
    }

    private <T> T autoCommitted(Connection connection, Function<Transaction, T> work) throws SQLException {
        return withAutoCommit(connection, true, work);
    }

    private <T> T withAutoCommit(Connection connection, boolean autoCommit, Function<Transaction, T> work)
            throws SQLException {
        boolean before = connection.getAutoCommit();
        connection.setAutoCommit(autoCommit);
        Sql sql = sql(connection, !autoCommit && !(connection instanceof NestedConnection));
        Transaction tx = new Transaction(this, sql);
        T result;
        try (sql) {
            result = work.apply(tx);
            if (!autoCommit) {
                sql.commit();
            }
        } catch (SQLException | RuntimeException | Error error) {
            try {
                if (!autoCommit) {
                    connection.rollback();
                }
                sql.restoring().ifPresent(Runnable::run);
                connection.setAutoCommit(before);
            } catch (SQLException | DataAccessException broken) {
                error.addSuppressed(broken);
            }
            throw error;
        }
        sql.restoring().ifPresent(Runnable::run);
        connection.setAutoCommit(before);
        tx.afterCommitActions().forEach(Runnable::run);
        return result;
    }

    /** What may happen where the caller has no transaction on the queue's DataSource. */
    private enum WithoutTransaction {
        READ,
        WRITE,
        REFUSE;

        void check() {
            Assert.state(
                    this != REFUSE,
                    "Nothing was enqueued, because rowcall.require-transaction is true and this thread has no transaction open");
        }
    }
}
