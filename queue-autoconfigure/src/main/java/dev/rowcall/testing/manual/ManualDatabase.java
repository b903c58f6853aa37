package dev.rowcall.testing.manual;

import dev.rowcall.JobInfo;
import dev.rowcall.JobQueue;
import dev.rowcall.admin.BulkActions;
import dev.rowcall.admin.store.JobSearchRepository;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.testing.ForwardedMessage;
import dev.rowcall.testing.TestJobQueue;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** The {@link TestJobQueue} bean. */
public final class ManualJobQueue implements TestJobQueue {
    private static final int MOST_CALLS = 10_000;

    private final Database database;
    private final Jobs jobs;
    private final JobQueue calls;
    private final ManualWorker worker;
    private final ManualClock clock;
    private final BulkActions bulk;
    private final CapturedMail newsletters;
    private final CapturedMessages messages;
    private boolean hasRun;

    public ManualJobQueue(
            Jobs jobs,
            JobQueue calls,
            ManualWorker worker,
            ManualClock clock,
            CapturedMail newsletters,
            CapturedMessages messages) {
        this.messages = messages;
        this.newsletters = newsletters;
        this.database = jobs.database();
        this.jobs = jobs;
        this.calls = calls;
        this.worker = worker;
        this.clock = clock;
        this.bulk = new BulkActions(database.joiningCallers(), jobs.changes(), true);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> List<T> payloads(String queue, Class<T> type) {
        return jobs(queue).stream()
                .filter(job -> job.finishedAt().isEmpty())
                .map(job -> (T) jobs.values().payloads().read(job.payload(), type))
                .toList();
    }

    @Override
    public List<JobInfo> jobs(String queue) {
        QueueNames.check(queue);
        return database.read(tx -> new JobSearchRepository(tx).idsOf(queue)).stream()
                .flatMap(id -> calls.find(id).stream())
                .toList();
    }

    @Override
    public int runDue() {
        return run(false);
    }

    @Override
    public int runAll() {
        return run(true);
    }

    @Override
    public List<NewsletterDelivery> sendNewsletters() {
        return newsletters.sendAll();
    }

    @Override
    public List<ForwardedMessage> forwarded(String queue) {
        return messages.of(QueueNames.check(queue));
    }

    @Override
    public void advance(Duration time) {
        clock.advance(time);
    }

    @Override
    public Clock clock() {
        return clock.clock();
    }

    @Override
    public void clear() {
        reset();
        database.write(jobs.changes()::deleteEverything);
    }

    /** Keeps the next test from the times and messages of this one. */
    void reset() {
        clock.reset();
        messages.clear();
        if (hasRun) {
            hasRun = false;
            jobs.features().all(Feature.Timed.class).forEach(Feature.Timed::afterATestsRuns);
        }
    }

    private void finishBulkActions() {
        for (boolean more = true; more; ) {
            more = bulk.runOnce().isZero();
        }
    }

    private int run(boolean early) {
        hasRun = true;
        int attempts = 0;
        for (int call = 0; call < MOST_CALLS; call++) {
            finishBulkActions();
            int ran = worker.runNext(!early);
            if (ran == 0) {
                clock.catchUp();
                ran = worker.runNext(!early);
            }
            // Also after nothing was skipped, since a job may have become due just now.
            for (boolean skipped = early; ran == 0 && skipped; ) {
                skipped = worker.skipTime();
                clock.catchUp();
                ran = worker.runNext(!early);
            }
            if (ran == 0) {
                return attempts;
            }
            attempts += ran;
        }
        throw new IllegalStateException(
                "Handlers have been called " + MOST_CALLS
                        + " times, and jobs are still left. One may keep snoozing or enqueueing itself; runDue() leaves delayed jobs alone");
    }
}
