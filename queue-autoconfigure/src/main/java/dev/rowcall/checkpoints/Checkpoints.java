package dev.rowcall.checkpoints;

import dev.rowcall.checkpoints.store.CheckpointRepository;
import dev.rowcall.engine.Attempt;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ApplicationJpa;
import dev.rowcall.store.queue.StatusRepository;
import java.util.List;
import java.util.Optional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/**
 * Checkpoints. The value is written at once, so that a savepoint undoes it with the work beside it. The job is locked and
 * its owner checked only just before the commit, so that a long transaction keeps nobody from cancelling or recovering it.
 */
public record Checkpoints(Jobs jobs) implements Feature, Feature.Describing, Feature.Checkpointing {

    @Override
    public FeatureTables tables() {
        return CheckpointRepository.TABLES;
    }

    @Override
    public void store(Attempt attempt, String value) {
        Database database = jobs.database();
        boolean own = database.write(tx -> {
            CheckpointRepository rows = new CheckpointRepository(tx);
            requireOwner(attempt, rows.storeIfOwned(attempt.id(), attempt.leaseId(), value));
            boolean last = tx.isOwn() || !TransactionSynchronizationManager.isSynchronizationActive();
            if (last) {
                lock(tx, attempt);
            }
            return last;
        });
        if (!own) {
            TransactionSynchronizationManager.registerSynchronization(new BeforeCommit(this, attempt));
        }
    }

    @Override
    public Optional<String> checkpoint(Transaction tx, long id) {
        return new CheckpointRepository(tx).find(id);
    }

    private boolean lock(Transaction tx, Attempt attempt) {
        StatusRepository.of(tx, jobs.tables().jobs()).prepareLastWrites(List.of(attempt.id()));
        requireOwner(attempt, new CheckpointRepository(tx).lockIfOwned(attempt.id(), attempt.leaseId()));
        return true;
    }

    private static void requireOwner(Attempt attempt, boolean owned) {
        Assert.state(owned, () -> attempt + " is no longer this attempt's, so its checkpoint was not stored");
    }

    /** Equal for one attempt, so a transaction has it once. */
    private record BeforeCommit(Checkpoints checkpoints, Attempt attempt) implements TransactionSynchronization {

        @Override
        public void beforeCommit(boolean readOnly) {
            if (!attempt.isCompleting()) {
                ApplicationJpa.flush();
                checkpoints.jobs.database().inCallerTransaction(tx -> checkpoints.lock(tx, attempt));
            }
        }
    }
}
