package dev.rowcall.job;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.job.store.EndedJob;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobStatusRepository;
import dev.rowcall.job.store.Place;
import dev.rowcall.job.store.RetentionRepository;
import dev.rowcall.store.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.EmptyResultDataAccessException;

/** What callers and operators can do to jobs. A method for many returns how many it changed. */
public record JobChanges(Engine engine, Features features, JobDetails details, Cancellations cancellations) {

    /** Gives an ended job all its attempts again, as far as the features allow. */
    public boolean retry(Transaction tx, long id) {
        EndedJob job = new JobRepository(tx).lockIfEnded(id).orElse(null);
        try {
            // The savepoint gives a turn back, and keeps a taken unique key from ending the caller's transaction.
            return job != null && tx.allOrNothing(() -> revive(tx, job));
        } catch (EmptyResultDataAccessException | DuplicateKeyException refusedOrTaken) {
            return false;
        }
    }

    /** Plain jobs take one statement between them. Those with one order key get their turns in the order given. */
    public int retry(Transaction tx, List<Long> ids) {
        Set<Long> others = new JobRepository(tx).notPlain(ids);
        return revive(tx, ids.stream().filter(id -> !others.contains(id)).toList(), Place.READY)
                + (int) ids.stream()
                        .filter(id -> others.contains(id) && retry(tx, id))
                        .count();
    }

    /** Also takes a FAILED job that holds its order key, or has steps to undo. */
    public boolean cancel(Transaction tx, long id) {
        if (cancel(tx, List.of(id)) == 1) {
            return true;
        }
        EndedJob job = new JobRepository(tx).lockIfEnded(id).orElse(null);
        boolean cancelled = job != null
                && (job.holdsOrderKey() || job.hasStoppedMidway())
                && new JobStatusRepository(tx).cancelIfFailed(id, features.rejoin(tx, job));
        if (cancelled) {
            afterCancel(tx, List.of(id));
        }
        return cancelled;
    }

    /** A claimed job is only marked. It keeps its slot and its order key until its handler has returned. */
    public int cancel(Transaction tx, List<Long> ids) {
        int changed = new JobStatusRepository(tx).cancelIfUnfinished(ids);
        if (changed > 0) {
            afterCancel(tx, ids);
        }
        return changed;
    }

    public int delete(Transaction tx, List<Long> ids) {
        RetentionRepository rows = new RetentionRepository(tx, features.tables());
        Map<Long, LinkedJob> jobs = rows.deletable(ids);
        int deleted = rows.deleteUnlessClaimed(jobs.keySet());
        features.follow(tx, List.copyOf(jobs.values()));
        tx.afterCommit(details::sweepSoon);
        return deleted;
    }

    public int runNow(Transaction tx, List<Long> ids) {
        return afterNewTimes(tx, ids, new JobRepository(tx).makeDue(ids));
    }

    public int reschedule(Transaction tx, List<Long> ids, Instant runAt) {
        return afterNewTimes(tx, ids, new JobStatusRepository(tx).rescheduleIfWaiting(ids, runAt));
    }

    /** For the test kit. */
    public int deleteEverything(Transaction tx) {
        return new RetentionRepository(tx, features.tables()).deleteEverything();
    }

    RetentionRepository.Purged purge(Transaction tx, Function<RetentionRepository, RetentionRepository.Purged> batch) {
        RetentionRepository.Purged purged = batch.apply(new RetentionRepository(tx, features.tables()));
        if (purged.deleted() > 0) {
            tx.afterCommit(details::sweepSoon);
        }
        return purged;
    }

    private int afterNewTimes(Transaction tx, List<Long> ids, int changed) {
        if (changed > 0) {
            features.all().forEach(feature -> feature.afterNewRunTime(tx, ids));
            tx.announceAfterCommit(new JobRepository(tx).hints(ids), engine::announce);
        }
        return changed;
    }

    private boolean revive(Transaction tx, EndedJob job) {
        long id = job.linked().id();
        Place place = features.rejoin(tx, job);
        if (!features.all().allMatch(feature -> feature.prepareRetry(tx, job)) || revive(tx, List.of(id), place) == 0) {
            throw new EmptyResultDataAccessException("Job " + id + " cannot be retried", 1);
        }
        return true;
    }

    private int revive(Transaction tx, List<Long> ids, Place place) {
        int revived = new JobStatusRepository(tx).reviveIfEnded(ids, place);
        tx.announceAfterCommit(new JobRepository(tx).hints(ids), engine::announce);
        return revived;
    }

    private void afterCancel(Transaction tx, List<Long> ids) {
        features.follow(tx, new JobRepository(tx).linkedAmongCancelled(ids));
        features.all().forEach(feature -> feature.afterCancel(tx, ids));
        tx.afterCommit(() -> cancellations.tell(Set.copyOf(ids)));
    }
}
