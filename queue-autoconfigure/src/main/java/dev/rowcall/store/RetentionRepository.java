package dev.rowcall.store;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Deletes what is no longer wanted, a bounded batch at a time. Each method returns how many rows it deleted. */
public final class RetentionRepository extends Repository {

    public static final int BATCH = 5_000;

    /** A group counts its failed and cancelled jobs when it finishes, so they stay until then. */
    private static final String NOT_COUNTED = """
            (j.group_id is null or j.status = 'DONE'
             or (select 1 from {rowcall_group} g where g.id = j.group_id and g.finished_at is null) is null)
            """;

    /** A child also stays while it has children, which a cancel of its parent finds through it. */
    private static final String NOT_AWAITED = """
            (j.result_json is null or j.status_date <= ? and (
                select 1 from {rowcall_group} g join {rowcall_job} f on f.id = g.follow_up_id
                where g.id = j.group_id and concat(f.status, '') in ('WAITING', 'READY', 'PROCESSING')) is null)
            and (j.parent_id is null or (select 1 from {rowcall_step} s where s.child_id = j.id and s.ended_at is null) is null
                  and (select 1 from {rowcall_step} s join {rowcall_job} c on c.id = s.child_id where s.job_id = j.id limit 1) is null)
            """;

    private static final String EXPIRED_JOBS =
            "select j.id from {rowcall_job} j where j.queue {in ?} and j.status = '%s' and j.status_date <= ? and "
                    + NOT_COUNTED + " and " + NOT_AWAITED + "%s limit ?";

    private static final String DELETABLE = JobRepository.SELECT_LINKED + "j.id {in ?} and " + NOT_COUNTED;

    private static final String EXPIRED_GROUPS = """
            select g.id from {rowcall_group} g
            where g.finished_at < ? and (select 1 from {rowcall_job} j where j.id = g.follow_up_id) is null limit ?
            """;
    private static final String EXPIRED_PROGRESS = """
            select p.job_id from {rowcall_progress} p
            where p.claimed_at < ? and (select 1 from {rowcall_job} j where j.id = p.job_id) is null limit ?
            """;

    /** How many jobs one batch has deleted, and whether others may follow. */
    public record Purged(int deleted, boolean more) {}

    public RetentionRepository(Transaction tx) {
        super(tx);
    }

    /**
     * It leaves jobs that hold an order key. One with a result must have both ages.
     *
     * @param passed jobs to go past. It adds those that it could not delete, as when another transaction holds them
     */
    public Purged deleteJobs(
            Set<String> queues, JobStatus status, Duration age, Duration ageOfResults, Set<Long> passed) {
        Instant now = sql.now();
        int limit = BATCH + passed.size();
        List<Long> expired = sql.numbers(
                EXPIRED_JOBS.formatted(status, status == JobStatus.FAILED ? "and j.turn is null" : ""),
                Sql.texts(queues),
                now.minus(age),
                now.minus(ageOfResults),
                limit);
        boolean more = expired.size() == limit;
        expired.removeAll(passed);
        passed.addAll(new JobRepository(tx).tryLock(expired));
        expired.removeAll(passed);
        // The status again, since the job may have been retried in between, but not as a way into the status index.
        int deleted = expired.isEmpty()
                ? 0
                : sql.update(
                        "{delete from rowcall_job by id} where id {in ?} and concat(status, '') = ?",
                        Sql.ids(expired),
                        status.name());
        passed.addAll(deleted < expired.size() ? expired : List.of());
        return new Purged(deleted, more);
    }

    /** By id, those of the jobs that no open group has still to count. */
    public Map<Long, LinkedJob> deletable(List<Long> ids) {
        Function<Sql, Map<Long, LinkedJob>> read = on -> {
            Map<Long, LinkedJob> jobs = new HashMap<>();
            on.forEach(
                    DELETABLE, row -> jobs.put(row.number(2), JobRepository.linked(row, Outcome.DONE)), Sql.ids(ids));
            return jobs;
        };
        Map<Long, LinkedJob> jobs = read.apply(sql);
        sql.latest().committed(read).ifPresent(jobs::putAll);
        return jobs;
    }

    public int deleteUnlessClaimed(Collection<Long> ids) {
        return sql.update(
                "{delete from rowcall_job by id} where id {in ?} and concat(status, '') <> 'PROCESSING'", Sql.ids(ids));
    }

    /** Those whose follow-up is gone. */
    public int deleteGroups(Duration age) {
        return delete(EXPIRED_GROUPS, "{delete from rowcall_group by id} where id {in ?}", age);
    }

    /** That of jobs that are gone. */
    public int deleteProgress(Duration age) {
        return delete(EXPIRED_PROGRESS, "{delete from rowcall_progress by id} where job_id {in ?}", age);
    }

    /** For the test kit: every job, and all that belongs to jobs. */
    public int deleteEverything() {
        return Stream.of(
                        "job",
                        "order_key",
                        "workflow",
                        "stopping",
                        "group",
                        "todo",
                        "progress",
                        "attempt",
                        "step",
                        "signal",
                        "bulk",
                        "bulk_job",
                        "gate",
                        "lease")
                .mapToInt(table -> sql.update("delete from {rowcall_" + table + "}"))
                .sum();
    }

    private int delete(String find, String delete, Duration age) {
        List<Long> ids = sql.numbers(find, sql.now().minus(age), BATCH);
        return ids.isEmpty() ? 0 : sql.update(delete, Sql.ids(ids));
    }
}
