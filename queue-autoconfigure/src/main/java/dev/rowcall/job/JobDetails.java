package dev.rowcall.job;

import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.store.DetailsRepository;
import dev.rowcall.settings.Retentions;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Deletes the history, steps and the like of jobs that are gone, and the history that others have too much of. It goes through those
 * tables when a working node starts, and after this node has deleted jobs or added to a history. So an idle cluster reads none of them.
 */
public final class JobDetails implements EngineObserver {

    private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(5);
    private static final Duration WHILE_DELETING = Duration.ofMillis(10);
    private static final Duration WHILE_LOOKING = Duration.ofSeconds(1);

    private final Database database;
    private final Features features;
    private final Retentions retentions;
    private final AtomicBoolean wanted;
    private final Task task = new Task("job-details", this::runOnce);
    private final Deque<String> tablesLeft = new ArrayDeque<>();
    private long lastJob;

    public JobDetails(Database database, Features features, Retentions retentions, boolean worker) {
        this.database = database;
        this.features = features;
        this.retentions = retentions;
        this.wanted = new AtomicBoolean(worker);
    }

    public Task task() {
        return task;
    }

    @Override
    public void settled(String queue, Outcome outcome, int rows) {
        if (retentions.deletesDone(queue)
                || outcome instanceof Outcome.Retry
                || outcome instanceof Outcome.Failed
                || (outcome instanceof Outcome.Released released && released.isSnooze())) {
            sweepSoon();
        }
    }

    void sweepSoon() {
        if (!wanted.getAndSet(true)) {
            task.runWithin(BETWEEN_SWEEPS);
        }
    }

    /** It hurries while it finds any. */
    private Duration runOnce() {
        if (tablesLeft.isEmpty() && wanted.getAndSet(false)) {
            tablesLeft.addAll(features.details());
        }
        while (!tablesLeft.isEmpty()) {
            DetailsRepository.Swept swept = database.inEngineTransaction(
                    tx -> new DetailsRepository(tx).sweep(tablesLeft.element(), lastJob, gone -> delete(tx, gone)));
            lastJob = swept.lastJob();
            if (lastJob != 0) {
                return swept.deletedAny() ? WHILE_DELETING : WHILE_LOOKING;
            }
            tablesLeft.remove();
        }
        return wanted.get() ? BETWEEN_SWEEPS : Task.UNTIL_WOKEN;
    }

    /** The last table may be the only way to a job that is gone, as for an erasure. So its rows go only with all else of that job. */
    private int delete(Transaction tx, Set<Long> gone) {
        if (tablesLeft.size() > 1) {
            return new DetailsRepository(tx).delete(List.of(tablesLeft.element()), gone);
        }
        features.all().forEach(feature -> gone.removeAll(feature.copiesOf(tx, gone)));
        return new DetailsRepository(tx).delete(features.details(), gone);
    }
}
