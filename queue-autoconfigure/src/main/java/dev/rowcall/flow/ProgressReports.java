package dev.rowcall.flow;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Task;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.util.Assert;

/** Stores what handlers report, off the job's row and outside their transactions, a few times a second at most. */
final class ProgressReports {

    private static final int LONGEST_MESSAGE = 500;
    private static final Duration SPACING = Duration.ofMillis(200);

    /** The claim time stands for the claim, and unlike the lease is still there just after the job has ended. */
    private static final String INSERT = """
            insert into %s (job_id, claimed_at, percent_done, message)
            select id, claimed_at, cast(? as integer), cast(? as varchar(500)) from %s where id = ? and claimed_at = ?
            """;

    private record Report(long job, Instant claimedAt, int percent, String message) {}

    private final DedicatedConnection connection;
    private final Predicate<String> isJobQueue;
    private final Map<Long, Report> pending = new ConcurrentHashMap<>();
    private final Task task = new Task("progress", this::runOnce);
    private volatile long notBefore = System.nanoTime();

    ProgressReports(DedicatedConnection connection, Predicate<String> isJobQueue) {
        this.connection = connection;
        this.isJobQueue = isJobQueue;
    }

    Task task() {
        return task;
    }

    /** A recipient's id may be some job's too. */
    boolean isJob(Attempt attempt) {
        return isJobQueue.test(attempt.queue());
    }

    void report(Attempt attempt, int percent, String message) {
        Assert.isTrue(
                percent >= 0 && percent <= 100, () -> "The progress must be from 0 to 100 percent, but is " + percent);
        Assert.notNull(message, "The progress message is null. Pass an empty one");
        if (isJob(attempt) && !attempt.isStopRequested()) {
            String text = message.substring(0, Math.min(message.length(), LONGEST_MESSAGE))
                    .replace('\0', '\uFFFD');
            pending.put(attempt.id(), new Report(attempt.id(), attempt.claimedAt(), percent, text));
            task.runWithin(Duration.ofNanos(notBefore - System.nanoTime()));
        }
    }

    private Duration runOnce() {
        notBefore = System.nanoTime() + SPACING.toNanos();
        List<Report> reports = pending.values().stream()
                .sorted(Comparator.comparingLong(Report::job))
                .toList();
        if (!reports.isEmpty()) {
            try {
                connection.inTransaction(tx -> write(tx, reports));
            } catch (DataIntegrityViolationException never) {
                pending.clear();
                throw never;
            }
            reports.forEach(report -> pending.remove(report.job(), report));
        }
        return Task.UNTIL_WOKEN;
    }

    private static int[] write(Tx tx, List<Report> reports) {
        String table = tx.table("rowcall_progress");
        List<@Nullable Object[]> replaced = new ArrayList<>();
        List<@Nullable Object[]> added = new ArrayList<>();
        for (Report report : reports) {
            replaced.add(new Object[] {report.job(), report.claimedAt()});
            added.add(new Object[] {
                report.percent(), tx.encoding().approximate(report.message()), report.job(), report.claimedAt()
            });
        }
        tx.batch("delete from " + table + " where job_id = ? and claimed_at <= ?", replaced);
        return tx.batch(INSERT.formatted(table, tx.table("rowcall_job")), added);
    }
}
