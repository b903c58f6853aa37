package dev.rowcall.admin;

import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.admin.store.BulkRepository;
import dev.rowcall.admin.store.BulkRepository.Bulk;
import dev.rowcall.admin.store.JobLine;
import dev.rowcall.admin.store.JobSearchRepository;
import dev.rowcall.job.JobChanges;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes many jobs as stored work, which any working node takes up. The request stores the ids that match. A page of them is
 * then changed in the transaction that records the progress, so a crash neither skips nor repeats a job.
 */
public final class BulkActions {

    private static final Logger log = LoggerFactory.getLogger(BulkActions.class);
    private static final int PAGE = 500;
    private static final Duration WHILE_LOCKED = Duration.ofMillis(200);

    /** An action, and the statuses that it applies to, in the order in which a job has them. */
    enum Kind {
        RETRY("Retry", JobStatus.FAILED, JobStatus.CANCELLED),
        CANCEL("Cancel", JobStatus.WAITING, JobStatus.READY, JobStatus.PROCESSING),
        DELETE("Delete", JobStatus.WAITING, JobStatus.READY, JobStatus.DONE, JobStatus.FAILED, JobStatus.CANCELLED),
        RUN_NOW("Run now", JobStatus.WAITING, JobStatus.READY);

        private final String verb;

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<JobStatus> statuses;

        Kind(String verb, JobStatus... statuses) {
            this.verb = verb;
            this.statuses = List.of(statuses);
        }
    }

    private final Database database;
    private final JobChanges changes;
    private final Task task = new Task("bulk-actions", () -> wanted() ? runOnce() : Task.UNTIL_WOKEN);
    private volatile boolean wanted;

    /** A node that only enqueues may have no right to the tables, so it works on these only once it has asked for one. */
    public BulkActions(Database database, JobChanges changes, boolean worker) {
        this.database = database;
        this.changes = changes;
        this.wanted = worker;
    }

    public Task task() {
        return task;
    }

    /** Takes each open action a page further, and returns how long the next round can wait. */
    public Duration runOnce() {
        List<String> kinds = Stream.of(Kind.values()).map(Kind::name).toList();
        Duration pause = Task.UNTIL_WOKEN;
        RuntimeException failure = null;
        for (long id : database.inEngineTransaction(tx -> new BulkRepository(tx).open(kinds))) {
            try {
                Duration next = database.unlessLocked(
                                tx -> new BulkRepository(tx).lockIfOpen(id).map(bulk -> step(tx, bulk)))
                        .flatMap(stepped -> stepped)
                        .orElse(WHILE_LOCKED);
                pause = Collections.min(List.of(pause, next));
            } catch (RuntimeException error) {
                failure = new IllegalStateException("The bulk action " + id + " cannot go on", error);
            }
        }
        if (failure != null) {
            throw failure;
        }
        return pause;
    }

    long ask(Kind kind, JobFilter filter) {
        JobSearch whole = new JobSearch(filter, changes.features());
        List<JobSearch> searches = whole.isById() || filter.status().isPresent()
                ? List.of(whole)
                : kind.statuses.stream()
                        .map(filter::withStatus)
                        .map(part -> new JobSearch(part, changes.features()))
                        .toList();
        return database.write(tx -> {
            // The search takes a while, and what is enqueued meanwhile was not asked for.
            long newest = new JobSearchRepository(tx).newestId();
            long id = new BulkRepository(tx).create(kind.name(), kind.verb + ": " + filter, filter);
            searches.forEach(search -> search.forEachPage(
                    tx,
                    page -> new BulkRepository(tx)
                            .addJobs(
                                    id,
                                    page.stream()
                                            .filter(job -> job.id() <= newest && kind.statuses.contains(job.status()))
                                            .map(JobLine::id)
                                            .toList())));
            new BulkRepository(tx).countJobs(id);
            tx.afterCommit(() -> {
                wanted = true;
                task.wake();
            });
            return id;
        });
    }

    private boolean wanted() {
        return wanted;
    }

    /** It goes by rising id and waits at a job that another transaction holds, which keeps retried jobs of one order key in order. */
    private Duration step(Transaction tx, Bulk bulk) {
        Kind kind = Kind.valueOf(bulk.kind());
        List<Long> next = new BulkRepository(tx).nextJobs(bulk, PAGE);
        if (next.isEmpty()) {
            new BulkRepository(tx).finish(bulk);
            tx.afterCommit(() ->
                    log.info("The bulk action {} has changed {} of {} jobs", bulk.id(), bulk.changed(), bulk.total()));
            return Task.UNTIL_WOKEN;
        }
        if (bulk.stopped()) {
            new BulkRepository(tx).handled(bulk, next, 0, 0);
            return Duration.ZERO;
        }
        List<Long> page = kind == Kind.RETRY ? untilOneTakesAKey(tx, next) : next;
        Set<Long> held = new JobRepository(tx).tryLock(page);
        List<Long> free = page.stream().takeWhile(id -> !held.contains(id)).toList();
        if (free.isEmpty()) {
            return WHILE_LOCKED;
        }
        List<Long> matching = new JobSearchRepository(tx)
                .among(bulk.filter(), free).stream()
                        .filter(job -> kind.statuses.contains(job.status()))
                        .map(JobLine::id)
                        .sorted()
                        .toList();
        int changed = apply(tx, kind, matching);
        int atOnce = kind == Kind.CANCEL && changed > 0
                ? new JobSearchRepository(tx)
                        .among(JobFilter.all().withStatus(JobStatus.CANCELLED), matching)
                        .size()
                : changed;
        new BulkRepository(tx).handled(bulk, free, atOnce, changed - atOnce);
        return Duration.ZERO;
    }

    /** A retry may wait for a key. It has its transaction to itself, so that it cannot deadlock with the application. */
    private static List<Long> untilOneTakesAKey(Transaction tx, List<Long> jobs) {
        Set<Long> linked = new JobRepository(tx).notPlain(jobs);
        List<Long> plain = jobs.stream().takeWhile(id -> !linked.contains(id)).toList();
        return plain.isEmpty() ? jobs.subList(0, 1) : plain;
    }

    private int apply(Transaction tx, Kind kind, List<Long> jobs) {
        return switch (kind) {
            case RETRY -> changes.retry(tx, jobs);
            case CANCEL -> changes.cancel(tx, jobs);
            case DELETE -> changes.delete(tx, jobs);
            case RUN_NOW -> changes.runNow(tx, jobs);
        };
    }
}
