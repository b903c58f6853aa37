package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The reminders in {@code rowcall_expiry}, each of which says when to look whether a job has expired. The job's own row decides
 * that, so a reminder that is early or one too many does no harm.
 */
public final class ExpiryRepository extends Repository {

    /** A DATETIME ends with this year. */
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    /** A job that is claimed for its first attempt may yet be given back unstarted. */
    private static final String UNSTARTED = """
            select id, run_at, expiry_ms, attempts from {rowcall_job by id}
            where id {in ?} and expiry_ms is not null and recoveries = 0
              and concat(status, attempts) in ('WAITING0', 'READY0', 'PROCESSING1')
            """;

    /** When to look at a job. */
    public record Reminder(long job, Instant at) {}

    /** When a job that may not have started expires. */
    public record Deadline(Instant at, boolean claimed) {}

    public ExpiryRepository(Transaction tx) {
        super(tx);
    }

    public void add(Collection<Reminder> reminders) {
        sql.batch("insert into {rowcall_expiry} (job_id, due_at) values (?, ?)", reminders, each ->
                new Object[] {each.job(), Collections.min(List.of(each.at(), LATEST))});
    }

    /** Deletes some of the reminders that are due, and returns their jobs. It passes over those that another node is seeing to. */
    public List<Long> takeDue(int limit) {
        Map<Long, Long> jobs = new HashMap<>();
        sql.forEach(
                "select id, job_id from {rowcall_expiry by due} where due_at <= {now} order by due_at limit ? {skip locked}",
                row -> jobs.put(row.number(1), row.number(2)),
                limit);
        if (!jobs.isEmpty()) {
            sql.update("{delete from rowcall_expiry by id} where id {in ?}", Sql.ids(jobs.keySet()));
        }
        return List.copyOf(jobs.values());
    }

    public Optional<Duration> untilNext() {
        return sql.first(
                "select {now}, due_at from {rowcall_expiry by due} order by due_at limit 1",
                row -> Duration.between(row.time(1), row.time(2)));
    }

    /** By id, for those of the jobs that can still expire. */
    public Map<Long, Deadline> deadlines(Collection<Long> jobs) {
        Map<Long, Deadline> deadlines = new HashMap<>();
        sql.forEach(
                UNSTARTED,
                row -> deadlines.put(
                        row.number(1), new Deadline(row.time(2).plusMillis(row.number(3)), row.integer(4) > 0)),
                Sql.ids(jobs));
        return deadlines;
    }
}
