package dev.rowcall.flow;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobStatusRepository;
import dev.rowcall.store.Place;
import dev.rowcall.store.RetentionRepository;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What operators can do to jobs. Each method returns how many it changed. */
public final class JobChanges {

    private final Retries retries;
    private final Cancellations cancellations;
    private final Successors successors;
    private final Expiries expiries;
    private final Consumer<Hint> announcer;

    JobChanges(
            Retries retries,
            Cancellations cancellations,
            Successors successors,
            Expiries expiries,
            Consumer<Hint> announcer) {
        this.retries = retries;
        this.cancellations = cancellations;
        this.successors = successors;
        this.expiries = expiries;
        this.announcer = announcer;
    }

    /** Those with one order key get their turns in the order given. */
    public int retry(Transaction tx, List<Long> ids) {
        return retries.retryAll(tx, ids);
    }

    public int cancel(Transaction tx, List<Long> ids) {
        return cancellations.cancel(tx, ids);
    }

    public int delete(Transaction tx, List<Long> ids) {
        Map<Long, LinkedJob> jobs = new RetentionRepository(tx).deletable(ids);
        int deleted = new RetentionRepository(tx).deleteUnlessClaimed(jobs.keySet());
        successors.follow(tx, List.copyOf(jobs.values()));
        return deleted;
    }

    public int runNow(Transaction tx, List<Long> ids) {
        int due = new JobRepository(tx).makeDue(ids);
        if (due > 0) {
            expiries.watch(tx, ids);
            new JobStatusRepository(tx).promote(ids, Place.WaitReason.WORKFLOW);
            tx.announceAfterCommit(new JobRepository(tx).hints(ids), announcer);
        }
        return due;
    }
}
