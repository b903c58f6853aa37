package dev.rowcall.testing.manual;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.Outcome;
import dev.rowcall.engine.Stage;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ApplicationJpa;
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
        ApplicationJpa.flush();
        return new Nested(database.inCallerTransaction(Transaction::savepoint));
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
        ApplicationJpa.clear();
        nested.undo.run();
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
                // Outside a test, a workflow's records are committed by now. They stay, unless a failed statement
                // forces the rollback.
                Attempt attempt = batch.get(0);
                if (attempt.workflow().stage() == Stage.NEW || !attempt.databaseTakesWrites()) {
                    rollback(transaction);
                }
                throw error;
            }
        };
    }

    private static final class Nested extends SimpleTransactionStatus {
        private final Runnable undo;

        Nested(Runnable undo) {
            this.undo = undo;
        }

        @Override
        public void flush() {
            ApplicationJpa.flush();
        }
    }
}
