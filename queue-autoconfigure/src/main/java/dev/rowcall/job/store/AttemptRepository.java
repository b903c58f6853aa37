package dev.rowcall.job.store;

import dev.rowcall.JobAttempt;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The history of jobs, in {@code rowcall_attempt}. A run that completes its job has no row there, and each call of {@code retry} has one. */
public final class AttemptRepository extends Repository {

    private static final int KEPT_PER_JOB = 25;
    private static final int LONGEST_ERROR = 2_000;

    /** Another program may have marked the job PROCESSING, with no node and no claim time. */
    private static final String RECORD = """
            insert into {rowcall_attempt} (job_id, attempt, node, claimed_at, ended_at, ending, error)
            select id, attempts, coalesce(processed_by, ''), coalesce(claimed_at, status_date), {now}, {? as varchar(16)}, {? as varchar(2000)}
            from {rowcall_job by id} where id {in ?} and\s""";

    private static final String RECORD_IF_OWNED = RECORD + "lease_id = ?";
    private static final String RECORD_IF_CLAIMED = RECORD + "concat(status, '') = 'PROCESSING'";

    /** After a TRUNCATE, older rows may be those of another job with the same id. */
    private static final String OF_JOB = """
            select attempt, ending, node, claimed_at, ended_at, error from {rowcall_attempt}
            where job_id = ? and ended_at >= ? and ending <> 'RETRIED' order by job_id desc, id desc limit ?
            """;

    private static final String RECORD_RETRY = """
            insert into {rowcall_attempt} (job_id, attempt, node, claimed_at, ended_at, ending)
            select id, attempts, '', status_date, {now}, 'RETRIED' from {rowcall_job by id} where id {in ?} and concat(status, '') in ('FAILED', 'CANCELLED')
            """;

    private record Entry(
            int number, Ending ending, String node, Instant claimedAt, Instant endedAt, Optional<String> error)
            implements JobAttempt {}

    private record Ended(
            Settlement runs,
            JobAttempt.Ending ending,
            @Nullable String error) {}

    public AttemptRepository(Transaction tx) {
        super(tx);
    }

    /** Comes before the outcomes are written, while the jobs are under their leases. It sends nothing for completions. */
    void record(List<Settlement> settlements, Encoding errors) {
        sql.batch(
                RECORD_IF_OWNED,
                settlements.stream().flatMap(each -> ended(each).stream()).toList(),
                each -> new Object[] {
                    each.ending().name(),
                    each.error() == null ? null : errors.approximate(each.error()),
                    Sql.ids(each.runs().ids()),
                    each.runs().leaseId()
                });
    }

    /** Comes before the jobs are recovered. */
    void recordRecovery(List<Long> jobs) {
        sql.update(RECORD_IF_CLAIMED, JobAttempt.Ending.RECOVERED.name(), null, Sql.ids(jobs));
    }

    /** Comes before the jobs are revived. */
    void recordRetry(List<Long> jobs) {
        sql.update(RECORD_RETRY, Sql.ids(jobs));
    }

    /** When the job was last given its attempts again. */
    public List<Instant> retries(long job, Instant enqueuedAt) {
        return sql.query(
                "select ended_at from {rowcall_attempt} where job_id = ? and ended_at >= ? and ending = 'RETRIED' order by job_id desc, id desc limit ?",
                row -> row.time(1),
                job,
                enqueuedAt,
                KEPT_PER_JOB);
    }

    /** Oldest first. */
    List<JobAttempt> of(long job, Instant enqueuedAt) {
        List<JobAttempt> latest = sql.query(
                OF_JOB,
                row -> new Entry(
                        row.integer(1),
                        JobAttempt.Ending.valueOf(row.text(2)),
                        row.text(3),
                        row.time(4),
                        row.time(5),
                        Optional.ofNullable(row.textOrNull(6))),
                job,
                enqueuedAt,
                KEPT_PER_JOB);
        Collections.reverse(latest);
        return List.copyOf(latest);
    }

    /** Keeps jobs to the bound, given the job of each row of a page. The last may have more rows beyond it. */
    int trim(List<Long> jobOfEachRow) {
        return jobOfEachRow.stream()
                .collect(Collectors.groupingBy(job -> job, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(job ->
                        job.getValue() > KEPT_PER_JOB || job.getKey().equals(jobOfEachRow.get(jobOfEachRow.size() - 1)))
                .mapToInt(job -> trim(job.getKey()))
                .sum();
    }

    private int trim(long job) {
        List<Long> kept = sql.numbers(
                "select id from {rowcall_attempt} where job_id = ? and ending <> 'RETRIED' order by job_id desc, id desc limit ?",
                job,
                KEPT_PER_JOB);
        return kept.size() < KEPT_PER_JOB
                ? 0
                : sql.update(
                        "{delete from rowcall_attempt by of_job} where job_id = ? and id < ?",
                        job,
                        Collections.min(kept));
    }

    private static Optional<Ended> ended(Settlement runs) {
        Outcome outcome = runs.outcome();
        if (outcome instanceof Outcome.Released released && released.isSnooze()) {
            return Optional.of(new Ended(runs, JobAttempt.Ending.SNOOZED, null));
        }
        String error = outcome instanceof Outcome.Retry retry
                ? retry.error()
                : outcome instanceof Outcome.Failed failed ? failed.error() : null;
        return Optional.ofNullable(error)
                .map(text -> new Ended(
                        runs, JobAttempt.Ending.FAILED, text.substring(0, Math.min(text.length(), LONGEST_ERROR))));
    }
}
