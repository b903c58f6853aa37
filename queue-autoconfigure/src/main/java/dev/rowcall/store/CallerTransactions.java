package dev.rowcall.store;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Finds the Spring transaction that the calling thread has open on the queue's DataSource, by JPA or by JDBC. */
public final class CallerTransactions {

    private final DataSource dataSource;
    private final JdbcTransactions jdbc;

    /**
     * The caller's connection.
     *
     * @param inTransaction false in an after-commit callback, where the connection is still bound but nothing would
     *     commit a write. Using it for a transaction of our own spares the pool a second connection per thread.
     */
    record Caller(Connection connection, boolean inTransaction, boolean jdbcOnly) {

        void afterCommit(List<Runnable> actions) {
            if (TransactionSynchronizationManager.isSynchronizationActive() && (jdbcOnly || !actions.isEmpty())) {
                TransactionSynchronizationManager.registerSynchronization(new Completion(connection, actions));
            }
        }
    }

    CallerTransactions(DataSource dataSource) {
        this.dataSource = dataSource;
        this.jdbc = new JdbcTransactions(dataSource);
    }

    /** Whether the manager's transactions run on the DataSource. */
    public static boolean runsOn(PlatformTransactionManager manager, DataSource dataSource) {
        if (manager instanceof JpaTransactionManager jpa) {
            return dataSource.equals(jpa.getDataSource()) || runsOn(jpa.getEntityManagerFactory(), dataSource);
        }
        return manager instanceof DataSourceTransactionManager plain && dataSource.equals(plain.getDataSource());
    }

    void refuseReadOnly() {
        if (TransactionSynchronizationManager.isCurrentTransactionReadOnly() && current() != null) {
            throw new IllegalStateException("Rowcall cannot write in a read-only transaction, so nothing was stored."
                    + " Remove readOnly = true, or call it in a new transaction");
        }
    }

    @Nullable
    Caller current() {
        // Synchronization ends before afterCompletion callbacks, where @TransactionalEventListener methods run.
        boolean completed = TransactionSynchronizationManager.isActualTransactionActive()
                && !TransactionSynchronizationManager.isSynchronizationActive();
        boolean jpaBound = false;
        for (Map.Entry<Object, Object> bound :
                TransactionSynchronizationManager.getResourceMap().entrySet()) {
            if (bound.getValue() instanceof EntityManagerHolder holder && runsOn(bound.getKey(), dataSource)) {
                EntityManager manager = holder.getEntityManager();
                if (manager.getTransaction().isActive()) {
                    return new Caller(manager.unwrap(Session.class).doReturningWork(same -> same), true, false);
                }
                jpaBound = true;
            }
        }
        if (TransactionSynchronizationManager.getResource(dataSource) instanceof ConnectionHolder holder) {
            if (jdbc.isOpen()) {
                return new Caller(holder.getConnection(), !completed, true);
            }
            if (jpaBound && holder.getConnectionHandle() != null) {
                return new Caller(holder.getConnection(), false, false);
            }
        }
        return null;
    }

    private static boolean runsOn(@Nullable Object factory, DataSource dataSource) {
        if (factory instanceof EntityManagerFactoryInfo info && info.getDataSource() != null) {
            return dataSource.equals(info.getDataSource());
        }
        return factory instanceof EntityManagerFactory plain
                && plain.getProperties().containsValue(dataSource);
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

        private final Connection connection;
        private final List<Runnable> actions;
        private boolean inTime;

        Completion(Connection connection, List<Runnable> actions) {
            this.connection = connection;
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
            if (!inTime) {
                // Registered from afterCommit(), which a JDBC transaction gives no other way to recognise.
                commitLateWrite();
            }
            actions.forEach(Runnable::run);
        }

        private void commitLateWrite() {
            try {
                connection.commit();
            } catch (SQLException error) {
                throw Tx.translate(error);
            }
        }
    }
}
