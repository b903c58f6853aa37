package dev.rowcall.listener;

import dev.rowcall.NonRetryableException;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Jobs;
import dev.rowcall.store.jdbc.CallerTransactions;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.util.Assert;

/** Commits a listener's writes and its rows' completion together, or neither. */
public final class TransactionalHandler implements Handler {

    private static final Duration AT_ONCE = Duration.ofMillis(500);

    private final PlatformTransactionManager manager;
    private final TransactionDefinition definition;
    private final Function<List<Attempt>, Call> calls;
    private final Jobs jobs;

    TransactionalHandler(
            Jobs jobs, PlatformTransactionManager manager, Listener listener, Function<List<Attempt>, Call> calls) {
        DefaultTransactionDefinition own = new DefaultTransactionDefinition(listener.transaction());
        own.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRED);
        own.setName(listener.origin());
        this.manager = manager;
        this.definition = own;
        this.calls = calls;
        this.jobs = jobs;
    }

    /**
     * Spends no attempt on a failure while the queue's database is down. A job that always loses its connection, say to an
     * idle timeout or to its tenant's database, must spend its attempts and end. So this goes outside the interceptors.
     */
    static Handler sparingOutages(Handler handler, Predicate<Throwable> isOutage, BooleanSupplier mayBeRouted) {
        return batch -> {
            try {
                return handler.handle(batch);
            } catch (Exception | Error error) {
                boolean lostItsDatabase = error instanceof CannotCreateTransactionException || isOutage.test(error);
                if ((error instanceof NotBegun && !mayBeRouted.getAsBoolean())
                        || (lostItsDatabase && !takesWritesAtOnce(batch.get(0)))) {
                    throw new NotAttemptedException(error);
                }
                throw error;
            }
        };
    }

    /** An answer that the pool had to wait for says only that the outage is over by now. */
    private static boolean takesWritesAtOnce(Attempt attempt) {
        long start = System.nanoTime();
        return attempt.databaseTakesWrites() && System.nanoTime() - start < AT_ONCE.toNanos();
    }

    /** A job that the listener fails or snoozes may have written already, so the others start again without it. */
    @Override
    public Outcome handle(List<Attempt> batch) throws Exception {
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
            jobs.enterTransaction();
            call.run(null);
            return complete(call.attempts(), transaction);
        } catch (Exception | Error error) {
            rollBack(manager, transaction, error);
            throw error;
        }
    }

    private TransactionStatus begin() {
        try {
            return manager.getTransaction(definition);
        } catch (CannotCreateTransactionException error) {
            throw new NotBegun(error);
        }
    }

    private boolean complete(List<Attempt> attempts, TransactionStatus transaction) {
        if (attempts.stream().anyMatch(Attempt::isSetAside)) {
            manager.rollback(transaction);
            return false;
        }
        requireCommittable(transaction, "listener");
        // The completion comes last, so that the rows are locked only for the commit.
        transaction.flush();
        if (!Attempt.completeInTransaction(
                attempts,
                definition.getIsolationLevel() == TransactionDefinition.ISOLATION_DEFAULT
                        && CallerTransactions.hasOnlyItsCommitLeft(manager, transaction))) {
            // The failure counts only if the job is still claimed, and then a release would repeat it without end.
            Assert.state(
                    attempts.stream().anyMatch(Attempt::isStopRequested),
                    "The listener's transaction did not find the job under its claim. Its lease was lost, or the connection is not on the queue's database");
            manager.rollback(transaction);
            return false;
        }

        manager.commit(transaction);
        return true;
    }

    /** Another attempt would catch the same exception again, and repeat all else that it does. */
    public static void requireCommittable(TransactionStatus transaction, String what) {
        if (transaction.isRollbackOnly()) {
            throw new NonRetryableException(
                    ("The %s returned, but its transaction is marked rollback-only, so nothing was committed. It has"
                                    + " probably caught an exception from a @Transactional method. Let that through, or give the method"
                                    + " noRollbackFor or a transaction of its own")
                            .formatted(what));
        }
    }

    /** Unless it has ended. An error in that is added to the cause. */
    public static void rollBack(PlatformTransactionManager manager, TransactionStatus transaction, Throwable cause) {
        try {
            if (!transaction.isCompleted()) {
                manager.rollback(transaction);
            }
        } catch (RuntimeException error) {
            cause.addSuppressed(error);
        }
    }

    /** The job's own transaction, as opposed to one that the listener begins on another database. */
    private static final class NotBegun extends CannotCreateTransactionException {

        private static final long serialVersionUID = 1L;

        NotBegun(CannotCreateTransactionException cause) {
            super("The listener's transaction could not begin", cause);
        }
    }
}
