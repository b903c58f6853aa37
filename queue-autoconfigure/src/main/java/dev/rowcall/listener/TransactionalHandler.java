package dev.rowcall.listener;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Errors;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.Outcome;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.util.Assert;

/** Commits a listener's writes and its rows' completion together, or neither. */
final class TransactionalHandler implements Handler {

    /** SQLSTATEs for a lost connection, a server that is shutting down, and one that has become read-only. */
    private static final Pattern OUTAGE = Pattern.compile("08...|57P0.|25006");

    private final PlatformTransactionManager manager;
    private final TransactionDefinition definition;
    private final Function<List<Attempt>, Call> calls;

    TransactionalHandler(PlatformTransactionManager manager, Listener listener, Function<List<Attempt>, Call> calls) {
        DefaultTransactionDefinition own = new DefaultTransactionDefinition(listener.transaction());
        own.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRED);
        own.setName(listener.origin());
        this.manager = manager;
        this.definition = own;
        this.calls = calls;
    }

    /** A job that the listener fails or snoozes may have written already, so the others start again without it. */
    @Override
    public Outcome handle(List<Attempt> batch) throws Exception {
        // Made before the transaction: a large payload takes a pooled connection to fetch.
        for (Call call = calls.apply(batch); !call.attempts().isEmpty(); call = calls.apply(batch)) {
            if (run(call)) {
                return Outcome.COMMITTED;
            }
            if (call.attempts().stream().noneMatch(Attempt::isSetAside)
                    || batch.stream().anyMatch(Attempt::isStopRequested)) {
                break;
            }
        }
        return Outcome.RELEASED;
    }

    /** Returns whether it committed. */
    private boolean run(Call call) throws Exception {
        TransactionStatus transaction = begin();
        try {
            call.run();
            return complete(call.attempts(), transaction);
        } catch (Exception | Error error) {
            rollBack(transaction, error);
            // A job that always loses its connection, say to an idle timeout, must spend its attempts and end.
            if (Errors.hasSqlState(error, OUTAGE) && !call.attempts().get(0).databaseTakesWrites()) {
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

    private boolean complete(List<Attempt> attempts, TransactionStatus transaction) {
        if (attempts.stream().anyMatch(Attempt::isSetAside)) {
            manager.rollback(transaction);
            return false;
        }
        // The completion comes last, so that the rows are locked only for the commit.
        transaction.flush();
        if (!Attempt.completeInTransaction(attempts)) {
            manager.rollback(transaction);
            return false;
        }
        Assert.state(
                !transaction.isRollbackOnly(), "The listener returned, but its transaction is marked rollback-only");
        manager.commit(transaction);
        return true;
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
