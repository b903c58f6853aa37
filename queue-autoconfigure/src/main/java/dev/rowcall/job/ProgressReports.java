package dev.rowcall.job;

import dev.rowcall.engine.Attempt;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.task.Task;
import dev.rowcall.task.TaskKind;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.util.Assert;

/** Stores what handlers report, off the job's row and outside their transactions, a few times a second at most. */
public final class ProgressReports {

    private static final int LONGEST_MESSAGE = 500;
    private static final Duration SPACING = Duration.ofMillis(200);

    private final DedicatedConnection connection;
    private final Predicate<String> isJobQueue;
    private final Map<Long, JobRepository.Progress> pending = new ConcurrentHashMap<>();
    private final Task task = new Task("progress", this::runOnce).ofKind(TaskKind.LEASES);
    private final Ticker ticker;
    private volatile long notBefore;

    public ProgressReports(DedicatedConnection connection, Predicate<String> isJobQueue, Ticker ticker) {
        this.ticker = ticker;
        this.connection = connection;
        this.isJobQueue = isJobQueue;
    }

    public Task task() {
        return task;
    }

    /** A row of another queue table may have some job's id. */
    boolean isJob(Attempt attempt) {
        return isJobQueue.test(attempt.queue());
    }

    void report(Attempt attempt, int percent, String message) {
        Assert.isTrue(
                percent >= 0 && percent <= 100, () -> "The progress must be from 0 to 100 percent, but is " + percent);
        Assert.notNull(message, "The progress message is null. Pass an empty one");
        if (isJob(attempt) && !attempt.isStopRequested()) {
            String text = message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
            pending.put(attempt.id(), new JobRepository.Progress(attempt.id(), attempt.claimedAt(), percent, text));
            task.runWithin(Duration.ofNanos(notBefore - ticker.nanos()));
        }
    }

    private Duration runOnce() {
        notBefore = ticker.nanos() + SPACING.toNanos();
        List<JobRepository.Progress> reports = pending.values().stream()
                .sorted(Comparator.comparingLong(JobRepository.Progress::job))
                .toList();
        if (!reports.isEmpty()) {
            try {
                connection.inTransaction(tx -> new JobRepository(tx).storeProgress(reports));
            } catch (DataIntegrityViolationException never) {
                pending.clear();
                throw never;
            }
            reports.forEach(report -> pending.remove(report.job(), report));
        }
        return Task.UNTIL_WOKEN;
    }
}
