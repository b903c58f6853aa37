package dev.rowcall.admin;

import dev.rowcall.BulkAction;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobPage;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.admin.store.BulkRepository;
import dev.rowcall.admin.store.JobLine;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobScanRepository;
import dev.rowcall.settings.Ranges;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The calls of {@link JobAdmin} that search, and that change many jobs. */
public record AdminCalls(Jobs jobs, Database database, BulkActions bulk) implements Feature {

    private record Page(List<JobSummary> jobs, Optional<String> next) implements JobPage {}

    public static AdminCalls of(Jobs jobs) {
        BulkActions bulk = new BulkActions(
                jobs.database(), jobs.changes(), jobs.engine().settings().worker());
        jobs.upkeep().onAllNodes(bulk.task());
        jobs.upkeep().whileAny(BulkRepository.OPEN, bulk.task());
        return new AdminCalls(jobs, jobs.database(), bulk);
    }

    @Override
    public List<Object> calls() {
        return List.of(this, new QueueMoves(jobs));
    }

    @Override
    public void erase(Transaction tx, String tag) {
        new BulkRepository(tx).forgetFiltersWith("tag " + tag);
    }

    @Override
    public FeatureTables tables() {
        return BulkRepository.TABLES;
    }

    public JobPage search(JobFilter filter, int limit) {
        return page(filter, null, limit);
    }

    public JobPage search(JobFilter filter, String after, int limit) {
        Assert.notNull(after, "The place to go on from is null");
        return page(filter, JobLine.Bookmark.parse(after), limit);
    }

    public Map<JobStatus, Long> count(JobFilter filter) {
        return database.bounded(new JobSearch(filter, jobs.features())::count);
    }

    public List<String> queues() {
        return database.bounded(tx -> JobScanRepository.of(tx).queues()).stream()
                .sorted()
                .toList();
    }

    public long retryAll(JobFilter filter) {
        return bulk.ask(BulkActions.Kind.RETRY, filter);
    }

    public long cancelAll(JobFilter filter) {
        return bulk.ask(BulkActions.Kind.CANCEL, filter);
    }

    public long deleteAll(JobFilter filter) {
        return bulk.ask(BulkActions.Kind.DELETE, filter);
    }

    public long runAllNow(JobFilter filter) {
        return bulk.ask(BulkActions.Kind.RUN_NOW, filter);
    }

    public boolean stopBulkAction(long id) {
        return database.write(tx -> new BulkRepository(tx).stop(id));
    }

    public Optional<BulkAction> findBulkAction(long id) {
        return database.bounded(tx -> new BulkRepository(tx).find(id));
    }

    public List<BulkAction> bulkActions(int limit) {
        Ranges.checkPage(limit);
        return database.bounded(tx -> new BulkRepository(tx).latest(limit));
    }

    private JobPage page(JobFilter filter, JobLine.@Nullable Bookmark after, int limit) {
        JobSearch search = new JobSearch(filter, jobs.features());
        Ranges.checkPage(limit);
        List<JobLine> found = database.bounded(tx -> search.page(tx, after, limit + 1));
        return found.size() > limit
                ? new Page(
                        List.copyOf(found.subList(0, limit)),
                        Optional.of(found.get(limit - 1).place().toString()))
                : new Page(List.copyOf(found), Optional.empty());
    }
}
