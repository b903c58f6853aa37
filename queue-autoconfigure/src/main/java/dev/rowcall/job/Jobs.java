package dev.rowcall.job;

import dev.rowcall.JobContext;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Engine;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.Transaction;
import java.util.Collection;
import java.util.List;

/**
 * One database's plain jobs, which is what a feature is built on.
 *
 * @param connection the one outside the pool, for what must go on while handlers hold every pooled connection
 */
public record Jobs(
        Database database,
        DedicatedConnection connection,
        Engine engine,
        QueueTables tables,
        Features features,
        Enqueuer enqueuer,
        JobChanges changes,
        Upkeep upkeep,
        ProgressReports progress,
        Values values,
        Traces traces) {

    /** Tells the nodes, once the transaction has committed, where it has made these jobs due. */
    public void announce(Transaction tx, Collection<Long> ids) {
        tx.announceAfterCommit(new JobRepository(tx).hints(ids), engine::announce);
    }

    /** The context of the first attempt. A snooze through it applies to all of them. */
    public JobContext context(List<Attempt> attempts) {
        return new RunningJob(
                attempts,
                progress,
                id -> database.read(tx -> features.describe(feature -> feature.groupBefore(tx, id))));
    }
}
