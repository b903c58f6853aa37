package dev.rowcall.job;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.engine.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.util.Assert;

/** The {@link JobQueue} bean. */
public final class DatabaseJobQueue implements JobQueue {

    private static final String RETRY = """
            update RowcallJob j
            set j.status = 'READY', j.statusDate = instant, j.runAt = instant, j.attempts = 0, j.crashes = 0
            where j.id = :id and j.status in ('FAILED', 'CANCELLED')
            """;

    private static final String CANCEL = """
            update RowcallJob j set j.status = 'CANCELLED', j.statusDate = instant
            where j.id = :id and j.status in ('WAITING', 'READY')
            """;

    private final Database database;
    private final Engine engine;
    private final Enqueuer enqueuer;
    private final Payloads payloads;

    public DatabaseJobQueue(Database database, Engine engine, Enqueuer enqueuer, Payloads payloads) {
        this.database = database;
        this.engine = engine;
        this.enqueuer = enqueuer;
        this.payloads = payloads;
    }

    @Override
    public long enqueue(String queue, Object payload, JobOptions options) {
        return enqueuer.enqueue(queue, Collections.singletonList(payload), options)
                .get(0);
    }

    @Override
    public List<Long> enqueueAll(String queue, Collection<?> values, JobOptions options) {
        return enqueuer.enqueue(queue, values, options);
    }

    @Override
    public Optional<JobInfo> find(long id) {
        return database.read(tx -> Optional.ofNullable(tx.jpa().find(RowcallJob.class, id)))
                .map(job -> job.toInfo(payloads));
    }

    @Override
    public boolean retry(long id) {
        return database.write(tx -> {
            if (!changes(tx, RETRY, id)) {
                return false;
            }
            Object[] job = tx.jpa()
                    .createQuery("select j.queue, j.lane, j.runAt from RowcallJob j where j.id = :id", Object[].class)
                    .setParameter("id", id)
                    .getSingleResult();
            Hint hint = Hint.due((String) job[0], (Long) job[1], new Position((Instant) job[2], id));
            tx.afterCommit(() -> engine.announce(hint));
            return true;
        });
    }

    @Override
    public boolean cancel(long id) {
        return database.write(tx -> changes(tx, CANCEL, id));
    }

    @Override
    public long purge(String queue, JobStatus status, Duration olderThan) {
        QueueNames.check(queue);
        Assert.isTrue(
                JobPurge.ENDED.contains(status),
                () -> "Only DONE, FAILED and CANCELLED jobs can be purged, not " + status + " ones");
        Assert.isTrue(olderThan != null && !olderThan.isNegative(), "The age to purge from must be zero or more");
        long total = 0;
        int deleted = JobPurge.BATCH;
        while (deleted == JobPurge.BATCH) {
            deleted = database.write(
                    tx -> JobPurge.deleteBatch(tx, database.dialect(), Set.of(queue), status, olderThan));
            total += deleted;
        }
        return total;
    }

    private static boolean changes(Tx tx, String update, long id) {
        return tx.jpa().createQuery(update).setParameter("id", id).executeUpdate() == 1;
    }
}
