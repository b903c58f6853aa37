package dev.rowcall.job.store;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Deletes the jobs that no feature needs any more. */
public final class RetentionRepository extends Repository {

    private static final int BATCH = 5_000;

    private static final String EXPIRED_JOBS = """
            select j.id from {rowcall_job} j where j.queue {in ?} and j.status = '%s' and j.status_date <= ?
                and (j.result_json is null and j.stage is null or j.status_date <= ?) %s %s limit ?
            """;

    /** How many jobs one batch has deleted, and whether others may follow. */
    public record Purged(int deleted, boolean more) {}

    private final List<FeatureTables> features;

    public RetentionRepository(Transaction tx, List<FeatureTables> features) {
        super(tx);
        this.features = features;
    }

    /**
     * A workflow, or a job with a result, must have both ages.
     *
     * @param passed jobs to go past. It adds those that it could not delete, as when another transaction holds them
     */
    public Purged deleteJobs(
            Set<String> queues, JobStatus status, Duration age, Duration ageOfResults, Set<Long> passed) {
        Instant now = sql.now();
        int limit = BATCH + passed.size();
        List<Long> expired = sql.numbers(
                EXPIRED_JOBS.formatted(status, all(FeatureTables::mayDelete), all(FeatureTables::mayPurge)),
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

    /** By id, those of the jobs that may be deleted. */
    public Map<Long, LinkedJob> deletable(List<Long> ids) {
        Function<Sql, Map<Long, LinkedJob>> read = on -> {
            Map<Long, LinkedJob> jobs = new HashMap<>();
            on.forEach(
                    JobRepository.SELECT_LINKED + "j.id {in ?}" + all(FeatureTables::mayDelete),
                    row -> jobs.put(row.number(2), JobRepository.linked(row, Outcome.DONE)),
                    Sql.ids(ids));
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

    /** For the test kit: every job, and all that belongs to jobs. */
    public int deleteEverything() {
        return features.stream()
                .flatMap(tables -> Stream.concat(tables.others().stream(), tables.details().stream()))
                .mapToInt(table -> sql.update("delete from {" + table.replaceFirst(" .*", "") + "}"))
                .sum();
    }

    private String all(Function<FeatureTables, List<String>> conditions) {
        return features.stream()
                .flatMap(tables -> conditions.apply(tables).stream())
                .map(" and (%s)"::formatted)
                .collect(Collectors.joining());
    }
}
