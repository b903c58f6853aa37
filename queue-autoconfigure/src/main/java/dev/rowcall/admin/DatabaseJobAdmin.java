package dev.rowcall.admin;

import dev.rowcall.BulkAction;
import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobInfo;
import dev.rowcall.JobPage;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.QueueLimits;
import dev.rowcall.ScheduleInfo;
import dev.rowcall.flow.Flow;
import dev.rowcall.store.BulkRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.JobLine;
import dev.rowcall.store.JobScanRepository;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The {@link JobAdmin} bean. It checks each call, and hands it to the feature that it belongs to. */
public record DatabaseJobAdmin(Database database, Flow flow, BulkActions bulk) implements JobAdmin {

    private static final int LARGEST_PAGE = 10_000;

    private record Page(List<JobSummary> jobs, Optional<String> next) implements JobPage {}

    @Override
    public Optional<JobInfo> find(long id) {
        return flow.jobs().find(id);
    }

    @Override
    public JobPage search(JobFilter filter, int limit) {
        return page(filter, null, limit);
    }

    @Override
    public JobPage search(JobFilter filter, String after, int limit) {
        Assert.notNull(after, "The place to go on from is null");
        return page(filter, JobLine.Bookmark.parse(after), limit);
    }

    @Override
    public Map<JobStatus, Long> count(JobFilter filter) {
        return database.bounded(new JobSearch(filter)::count);
    }

    @Override
    public List<String> queues() {
        return database.bounded(tx -> JobScanRepository.of(tx).queues()).stream()
                .sorted()
                .toList();
    }

    @Override
    public boolean retry(long id) {
        return flow.jobs().retry(id);
    }

    @Override
    public boolean cancel(long id) {
        return flow.jobs().cancel(id);
    }

    @Override
    public boolean delete(long id) {
        return database.write(tx -> flow.changes().delete(tx, List.of(id)) == 1);
    }

    @Override
    public boolean runNow(long id) {
        return database.write(tx -> flow.changes().runNow(tx, List.of(id)) == 1);
    }

    @Override
    public long retryAll(JobFilter filter) {
        return bulk.ask(BulkActions.Kind.RETRY, filter);
    }

    @Override
    public long cancelAll(JobFilter filter) {
        return bulk.ask(BulkActions.Kind.CANCEL, filter);
    }

    @Override
    public long deleteAll(JobFilter filter) {
        return bulk.ask(BulkActions.Kind.DELETE, filter);
    }

    @Override
    public long runAllNow(JobFilter filter) {
        return bulk.ask(BulkActions.Kind.RUN_NOW, filter);
    }

    @Override
    public boolean stopBulkAction(long id) {
        return database.write(tx -> new BulkRepository(tx).stop(id));
    }

    @Override
    public Optional<BulkAction> findBulkAction(long id) {
        return database.bounded(tx -> new BulkRepository(tx).find(id));
    }

    @Override
    public List<BulkAction> bulkActions(int limit) {
        checkLimit(limit);
        return database.bounded(tx -> new BulkRepository(tx).latest(limit));
    }

    @Override
    public void overrideLimits(String queue, QueueLimits limits) {
        flow.controls().overrideLimits(queue, limits);
    }

    @Override
    public void overrideLimits(String queue, String partition, QueueLimits limits) {
        flow.controls().overrideLimits(queue, partition, limits);
    }

    @Override
    public QueueLimits overriddenLimits(String queue) {
        return flow.controls().overriddenLimits(queue);
    }

    @Override
    public QueueLimits overriddenLimits(String queue, String partition) {
        return flow.controls().overriddenLimits(queue, partition);
    }

    @Override
    public boolean pause(String queue, String partition) {
        return flow.controls().pause(queue, partition);
    }

    @Override
    public boolean resume(String queue, String partition) {
        return flow.controls().resume(queue, partition);
    }

    @Override
    public boolean isPaused(String queue, String partition) {
        return flow.controls().isPaused(queue, partition);
    }

    @Override
    public List<ScheduleInfo> searchSchedules(String text, String afterName, int limit) {
        Assert.isTrue(
                text != null && text.length() <= 200 && !text.contains("\0"),
                "The text to search for must have at most 200 characters, and no NUL");
        Assert.isTrue(
                afterName != null && !afterName.contains("\0"),
                "The name to go on from is null or has a NUL. Pass an empty one");
        checkLimit(limit);
        return flow.schedules().after(text, afterName, limit);
    }

    @Override
    public boolean pauseSchedule(String name) {
        return flow.schedules().pause(name);
    }

    @Override
    public boolean resumeSchedule(String name) {
        return flow.schedules().resume(name);
    }

    @Override
    public Optional<Long> runSchedule(String name) {
        return flow.schedules().runNow(name);
    }

    @Override
    public String toString() {
        return "Rowcall's JobAdmin";
    }

    private JobPage page(JobFilter filter, JobLine.@Nullable Bookmark after, int limit) {
        JobSearch search = new JobSearch(filter);
        checkLimit(limit);
        List<JobLine> found = database.bounded(tx -> search.page(tx, after, limit + 1));
        return found.size() > limit
                ? new Page(
                        List.copyOf(found.subList(0, limit)),
                        Optional.of(found.get(limit - 1).place().toString()))
                : new Page(List.copyOf(found), Optional.empty());
    }

    private static void checkLimit(int limit) {
        Assert.isTrue(
                limit >= 1 && limit <= LARGEST_PAGE,
                () -> "The limit must be from 1 to %d, but is %d".formatted(LARGEST_PAGE, limit));
    }
}
