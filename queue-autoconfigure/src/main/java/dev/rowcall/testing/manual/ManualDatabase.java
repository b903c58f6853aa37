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
import java.time.Duration;
import java.util.List;
import org.springframework.context.ApplicationEventPublisher;

/** The test kit's work in one database. */
final class ManualDatabase {
    private static final int MOST_CALLS = 10_000;

    private final Database database;
    private final Jobs jobs;
    private final JobQueue calls;
    private final ManualWorker worker;
    private final ManualClock clock;
    private final BulkActions bulk;

    private boolean hasRun;

    ManualDatabase(Jobs jobs, JobQueue calls, ApplicationEventPublisher events) {
        this.database = jobs.database();
        this.jobs = jobs;
        this.calls = calls;
        this.worker = new ManualWorker(jobs, events);
        this.clock = new ManualClock(jobs);
        this.bulk = new BulkActions(database.joiningCallers(), jobs.changes(), true);
    }

    @SuppressWarnings("unchecked")
    <T> List<T> payloads(String queue, Class<T> type) {
        return jobs(queue).stream()
                .filter(job -> job.finishedAt().isEmpty())
                .map(job -> (T) jobs.values().payloads().read(job.payload(), type))
                .toList();
    }

    List<JobInfo> jobs(String queue) {
        QueueNames.check(queue);
        return database.read(tx -> new JobSearchRepository(tx).idsOf(queue)).stream()
                .flatMap(id -> calls.find(id).stream())
                .toList();
    }

    List<NewsletterDelivery> sendNewsletters() {
        return jobs.features()
                .all(CapturedMail.class)
                .flatMap(mail -> mail.sendAll().stream())
                .toList();
    }

    void advanceTo(Duration ahead) {
        clock.advanceTo(ahead);
    }

    /** Whether the test has a transaction open that reaches it. */
    boolean isInTheTestsTransaction() {
        return database.lend().isPresent();
    }

    void clear() {
        reset();
        database.write(jobs.changes()::deleteEverything);
    }

    /** Keeps the next test from the times of this one. */
    void reset() {
        clock.reset();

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

    int run(boolean early) {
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
