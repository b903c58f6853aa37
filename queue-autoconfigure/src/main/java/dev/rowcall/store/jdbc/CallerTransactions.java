package dev.rowcall.store.jdbc;

import jakarta.persistence.EntityManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Finds the Spring transaction that the calling thread has open on the queue's DataSource, by JPA or by JDBC. */
public final class CallerTransactions {

    private final DataSource dataSource;
    private final Predicate<Connection> hasOpenWork;
    private final JdbcTransactions jdbc;

    /**
     * The caller's connection.
     *
     * @param inTransaction false in an after-commit callback, where the connection is still bound but nothing would
     *     commit a write. Using it for a transaction of our own spares the pool a second connection per thread.
     * @param mayBeOver whether it is a JDBC transaction with nothing in it, which may have been committed already
     */
    public record Caller(Connection connection, boolean inTransaction, boolean mayBeOver) {

        /** Runs the action after the commit or the rollback, while the connection is still the caller's. */
        public void afterCompletion(Runnable action) {
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCompletion(int status) {
                    action.run();
                }
            });
        }

        public void afterCommit(List<Runnable> actions) {
            if (TransactionSynchronizationManager.isSynchronizationActive() && (mayBeOver || !actions.isEmpty())) {
                TransactionSynchronizationManager.registerSynchronization(new Completion(this, actions));
            }
        }
    }

    /** The predicate says whether a connection has run statements that are neither committed nor rolled back. */
    public CallerTransactions(DataSource dataSource, Predicate<Connection> hasOpenWork) {
        this.hasOpenWork = hasOpenWork;
        this.dataSource = dataSource;
        this.jdbc = new JdbcTransactions(dataSource);
    }

    /** Transaction managers look behind this proxy, and bind their connections to what they find there. */
    public static DataSource target(DataSource dataSource) {
        return dataSource instanceof TransactionAwareDataSourceProxy proxy
                ? Objects.requireNonNull(proxy.getTargetDataSource())
                : dataSource;
    }

    /** Whether the manager's transactions run on the DataSource. */
    public static boolean runsOn(PlatformTransactionManager manager, DataSource dataSource) {
        return manager instanceof DataSourceTransactionManager plain
                ? dataSource.equals(plain.getDataSource())
                : ApplicationJpa.managesTransactionsOn(manager, dataSource);
    }

    /** For a transaction that has been flushed. Whether neither Spring nor Hibernate would run the application's code before they commit it. */
    public static boolean hasOnlyItsCommitLeft(PlatformTransactionManager manager, TransactionStatus transaction) {
        return transaction.isNewTransaction()
                && manager.getClass().getName().startsWith("org.springframework.")
                && manager instanceof ConfigurableTransactionManager configurable
                && configurable.getTransactionExecutionListeners().isEmpty()
                && TransactionSynchronizationManager.isSynchronizationActive()
                && TransactionSynchronizationManager.getSynchronizations().stream()
                        .allMatch(Completion.class::isInstance)
                && ApplicationJpa.hasNothingBeforeCommit();
    }

    /** For a write that has found no transaction on the queue's DataSource. Its caller may believe that it is in one. */
    public static void refuseIfAnotherIsOpen(boolean severalDatabases) {
        if (TransactionSynchronizationManager.isActualTransactionActive()
                && TransactionSynchronizationManager.isSynchronizationActive()
                && !TransactionSynchronizationManager.isCurrentTransactionReadOnly()
                && !isAfterCommit()) {
            throw new IllegalStateException(
                    ("Nothing was stored, because the transaction '%s' is on another DataSource than the queue, so"
                                    + " its rollback would not undo this. %s. Or, to store it"
                                    + " regardless, call Rowcall after the commit, or in a transaction of the queue's own transaction manager")
                            .formatted(
                                    Objects.toString(
                                            TransactionSynchronizationManager.getCurrentTransactionName(), "unnamed"),
                                    severalDatabases
                                            ? "Leave out in(name), so that it goes to the transaction's database"
                                            : "Set rowcall.datasource.bean to that DataSource"));
        }
    }

    public static boolean isReadOnly() {
        return TransactionSynchronizationManager.isCurrentTransactionReadOnly();
    }

    /** One for each connection that is bound to this thread, on whichever database. */
    public static List<Caller> onAnyDataSource(Predicate<Connection> hasOpenWork) {
        IdentityHashMap<Connection, Caller> all = new IdentityHashMap<>();
        for (EntityManager manager : ApplicationJpa.entityManagers()) {
            inTransactionOf(manager).ifPresent(caller -> all.put(caller.connection(), caller));
        }
        for (Object key :
                List.copyOf(TransactionSynchronizationManager.getResourceMap().keySet())) {
            Caller caller =
                    key instanceof DataSource bound ? new CallerTransactions(bound, hasOpenWork).current() : null;
            if (caller != null) {
                all.putIfAbsent(caller.connection(), caller);
            }
        }
        return List.copyOf(all.values());
    }

    public @Nullable Caller current() {
        // Synchronization ends before afterCompletion callbacks, where @TransactionalEventListener methods run.
        boolean completed = TransactionSynchronizationManager.isActualTransactionActive()
                && !TransactionSynchronizationManager.isSynchronizationActive();
        List<EntityManager> managers = ApplicationJpa.entityManagersOn(dataSource);
        for (EntityManager manager : managers) {
            Optional<Caller> caller = inTransactionOf(manager);
            if (caller.isPresent()) {
                return caller.get();
            }
        }
        if (TransactionSynchronizationManager.getResource(dataSource) instanceof ConnectionHolder holder) {
            if (jdbc.isOpen()) {
                // The callback may be that of another manager's transaction, inside which this one is still open.
                boolean empty = !hasOpenWork.test(holder.getConnection());
                return new Caller(holder.getConnection(), !(empty && completed), empty);
            }
            if (!managers.isEmpty() && holder.getConnectionHandle() != null) {
                return new Caller(holder.getConnection(), false, false);
            }
        }
        return null;
    }

    private static Optional<Caller> inTransactionOf(EntityManager manager) {
        return manager.getTransaction().isActive()
                ? Optional.of(new Caller(manager.unwrap(Session.class).doReturningWork(same -> same), true, false))
                : Optional.empty();
    }

    /** Spring tells only a transaction manager whether a bound connection is in a transaction. */
    private static final class JdbcTransactions extends DataSourceTransactionManager {

        private static final long serialVersionUID = 1L;

        JdbcTransactions(DataSource dataSource) {
            super(dataSource);
        }

        boolean isOpen() {
            return isExistingTransaction(doGetTransaction());
        }
    }

    private static final class Completion implements TransactionSynchronization {

        private final Caller caller;
        private final List<Runnable> actions;
        private boolean inTime;

        Completion(Caller caller, List<Runnable> actions) {
            this.caller = caller;
            this.actions = actions;
        }

        @Override
        public void beforeCompletion() {
            inTime = true;
        }

        @Override
        public void afterCompletion(int status) {
            if (status != STATUS_COMMITTED) {
                return;
            }
            if (!inTime && caller.mayBeOver()) {
                // Registered from afterCommit(), which a JDBC transaction gives no other way to recognise.
                commitLateWrite();
            }
            actions.forEach(Runnable::run);
        }

        private void commitLateWrite() {
            try {
                caller.connection().commit();
            } catch (SQLException error) {
                throw Sql.translate(error);
            }
        }
    }

    /** Only the stack tells an {@code afterCommit} callback from the transaction that it follows, and from one that it has begun. */
    private static boolean isAfterCommit() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(
                                frame -> frame.getClassName().startsWith("org.springframework.transaction."))
                        .findFirst()
                        .filter(frame -> frame.getMethodName().equals("invokeAfterCommit"))
                        .isPresent());
    }
}
