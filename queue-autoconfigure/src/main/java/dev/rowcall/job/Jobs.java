package dev.rowcall.job;

import dev.rowcall.JobContext;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Engine;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/**
 * One database's plain jobs, which is what a feature is built on.
 *
 * @param connection the one outside the pool, for what must go on while handlers hold every pooled connection
 * @param installedAt when its tables came to format 3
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
        Traces traces,
        Instant installedAt) {

    public String name() {
        return engine.database().name();
    }

    public boolean isMain() {
        return engine.database().main();
    }

    public Results results() {
        return features.one(JobCalls.class).results();
    }

    /** See {@link DatabaseRef#idlePause}. */
    public Duration idlePause(Duration usual) {
        return engine.database().idlePause(usual);
    }

    /**
     * For a transaction that has just been begun for one of this database's jobs. It is put into the database's schema, unless
     * the application has done that. Throws if it is on another server.
     */
    public void enterTransaction() {
        if (!isMain() && !database.enterCallersTransaction()) {
            throw new IllegalStateException(
                    ("The job is of the database '%s', but its transaction is not on that, so nothing has run in it."
                                    + " Add a JobInterceptor that routes the thread by JobContext.database(), or a transaction manager bean for that DataSource")
                            .formatted(name()));
        }
    }

    /** Tells the nodes, once the transaction has committed, where it has made these jobs due. */
    public void announce(Transaction tx, Collection<Long> ids) {
        tx.announceAfterCommit(new JobRepository(tx).hints(ids), engine::announce);
    }

    /** The context of the first attempt. A snooze through it applies to all of them. */
    public JobContext context(List<Attempt> attempts) {
        return new RunningJob(attempts, this);
    }
}
