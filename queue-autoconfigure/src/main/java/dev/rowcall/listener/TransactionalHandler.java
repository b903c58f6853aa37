package dev.rowcall.listener;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Errors;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.Outcome;
import java.util.regex.Pattern;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.util.Assert;

/** Commits a listener's writes and its row's completion together, or neither. */
public final class TransactionalHandler implements Handler {

    /** SQLSTATEs for a lost connection, a server that is shutting down, and one that has become read-only. */
    private static final Pattern OUTAGE = Pattern.compile("08...|57P0.|25006");

    private final PlatformTransactionManager manager;
    private final TransactionDefinition definition;
    private final Listener listener;

    public TransactionalHandler(PlatformTransactionManager manager, Listener listener) {
        DefaultTransactionDefinition own = new DefaultTransactionDefinition(listener.transaction());
        own.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRED);
        own.setName(listener.origin());
        this.manager = manager;
        this.definition = own;
        this.listener = listener;
    }

    @Override
    public Outcome handle(Attempt attempt) throws Exception {
        // Before the transaction: a large payload takes a pooled connection to fetch.
        Object payload = attempt.payload(listener.payloadType());
        TransactionStatus transaction = begin();
        try {
            listener.handler().handle(payload, attempt);
            return complete(attempt, transaction);
        } catch (Exception | Error error) {
            rollBack(transaction, error);
            // A job that always loses its connection, say to an idle timeout, must spend its attempts and end.
            if (Errors.hasSqlState(error, OUTAGE) && !attempt.databaseTakesWrites()) {
                throw new NotAttemptedException(error);
            }
            throw error;
        }
    }

    private TransactionStatus begin() {
        try {
            return manager.getTransaction(definition);
        } catch (CannotCreateTransactionException error) {
            throw new NotAttemptedException(error);
        }
    }

    private Outcome complete(Attempt attempt, TransactionStatus transaction) {
        // The completion comes last, so that the row is locked only for the commit.
        transaction.flush();
        if (!attempt.completeInTransaction()) {
            manager.rollback(transaction);
            return Outcome.RELEASED;
        }
        Assert.state(
                !transaction.isRollbackOnly(), "The listener returned, but its transaction is marked rollback-only");
        manager.commit(transaction);
        return Outcome.COMMITTED;
    }

    private void rollBack(TransactionStatus transaction, Throwable cause) {
        try {
            if (!transaction.isCompleted()) {
                manager.rollback(transaction);
            }
        } catch (RuntimeException error) {
            cause.addSuppressed(error);
        }
    }
}
