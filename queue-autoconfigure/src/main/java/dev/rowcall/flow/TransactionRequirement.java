package dev.rowcall.flow;

import dev.rowcall.store.Database;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What happens to an enqueue that finds no transaction on the queue's DataSource. */
final class TransactionRequirement implements Database.Alone {
    private static final Logger log = LoggerFactory.getLogger(TransactionRequirement.class);

    private final boolean refused;
    private final AtomicBoolean warned = new AtomicBoolean();

    TransactionRequirement(boolean refused) {
        this.refused = refused;
    }

    @Override
    public void check(boolean transactionElsewhere) {
        if (refused) {
            throw new IllegalStateException("Nothing was enqueued, because rowcall.require-transaction is true and "
                    + (transactionElsewhere
                            ? "this thread's transaction is on another DataSource than the queue"
                            : "this thread has no transaction open"));
        }
        if (transactionElsewhere && warned.compareAndSet(false, true)) {
            log.warn(
                    "A job was enqueued inside the transaction '{}', which is on another DataSource than the queue. The job is"
                            + " committed on its own, and runs even if that transaction rolls back. Set rowcall.datasource.bean to that"
                            + " DataSource, or enqueue after the commit. This is logged once",
                    Objects.toString(TransactionSynchronizationManager.getCurrentTransactionName(), "unnamed"));
        }
    }
}
