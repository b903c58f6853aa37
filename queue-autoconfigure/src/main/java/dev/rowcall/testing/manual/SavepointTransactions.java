package dev.rowcall.testing.manual;

import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Outcome;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import dev.rowcall.store.jdbc.ApplicationJpa;
import dev.rowcall.store.jdbc.Sql;
import jakarta.persistence.EntityManager;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.SimpleTransactionStatus;

/** Transactions inside the test's. One that joined it would undo nothing when it fails, and doom all that follows. */
final class SavepointTransactions implements PlatformTransactionManager {
    private final Database database;

    SavepointTransactions(Database database) {
        this.database = database;
    }

    @Override
    public TransactionStatus getTransaction(@Nullable TransactionDefinition definition) {
        ApplicationJpa.entityManagers().forEach(EntityManager::flush);
        Connection connection = database.inCallerTransaction(Tx::connection);
        try {
            return new Nested(connection, connection.setSavepoint());
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    @Override
    public void commit(TransactionStatus transaction) {
        transaction.flush();
        ((Nested) transaction).setCompleted();
    }

    @Override
    public void rollback(TransactionStatus transaction) {
        Nested nested = (Nested) transaction;
        nested.setCompleted();
        ApplicationJpa.entityManagers().forEach(EntityManager::clear);
        try {
            nested.connection.rollback(nested.start);
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    /** For any listener, since on PostgreSQL a statement that failed would end the test's transaction. */
    Handler undoingWhatThrows(Handler handler) {
        return batch -> {
            TransactionStatus transaction = getTransaction(null);
            try {
                Outcome outcome = handler.handle(batch);
                commit(transaction);
                return outcome;
            } catch (Exception | Error error) {
                rollback(transaction);
                throw error;
            }
        };
    }

    private static final class Nested extends SimpleTransactionStatus {
        private final Connection connection;
        private final Savepoint start;

        Nested(Connection connection, Savepoint start) {
            this.connection = connection;
            this.start = start;
        }

        @Override
        public void flush() {
            ApplicationJpa.entityManagers().forEach(EntityManager::flush);
        }
    }
}
