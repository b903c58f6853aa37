package dev.rowcall.store;

import dev.rowcall.JobStatus;
import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists jobs for operators, each list in the order of an index, so that a page costs the same however many jobs there are. */
public final class JobSearchRepository {

    private static final String LINES = """
            select id, queue, status, priority, run_at, status_date, attempts, left(payload, 160), left(last_error, 160)
            """;
    private static final String READY_IN_LANE = LINES + """
            from {rowcall_job by ready} where status = 'READY' and queue = ? and priority = ? and {(run_at, id) > ?}
            order by {fixed status, queue, priority,} run_at, id limit ?
            """;
    private static final String NEXT_LANE = """
            select priority from {rowcall_job by ready} where status = 'READY' and queue = ? and priority <= ?
            order by {fixed status desc, queue desc,} priority desc limit 1
            """;
    private static final String LATEST = LINES
            + "from {rowcall_job by %s} where status = '%s' and %s and {(status_date, id) < ?} order by status_date desc, id desc limit ?";

    /** As a range, or a planner might walk the primary key in the hope of meeting the key soon. */
    private static final String BY_KEY = LINES + """
            from {rowcall_job by by_%1$s} where {(%1$s, id) < ?} and %1$s >= ? and queue = coalesce(?, queue) and status = coalesce(?, status)
            order by %1$s desc, id desc limit ?
            """;

    private static final Instant START_OF_TIME = Instant.parse("1000-01-01T00:00:00Z");
    private static final Instant END_OF_TIME = Instant.parse("9999-01-02T00:00:00Z");

    private final Sql sql;

    JobSearchRepository(Sql sql) {
        this.sql = sql;
    }

    public long newestId() {
        return sql.first("select id from {rowcall_job} order by id desc limit 1", row -> row.number(1))
                .orElse(0L);
    }

    public List<Long> idsOf(String queue) {
        return sql.numbers("select id from {rowcall_job} where queue = ? order by id", queue);
    }

    public List<JobLine> byId(long id) {
        return lines(LINES + "from {rowcall_job} where id = ?", id);
    }

    /** A queue's READY jobs in the order of claims. It goes lane by lane, since not every index has the highest priority first. */
    public List<JobLine> ready(String queue, JobLine.@Nullable Place after, int limit) {
        List<JobLine> lines = new ArrayList<>();
        if (after != null) {
            lines.addAll(lines(READY_IN_LANE, queue, after.priority(), Sql.pair(after.time(), after.id()), limit));
        }
        long highest = after == null ? Integer.MAX_VALUE : after.priority() - 1;
        while (lines.size() < limit && highest >= Integer.MIN_VALUE) {
            List<Long> lane = sql.numbers(NEXT_LANE, queue, highest);
            if (lane.isEmpty()) {
                break;
            }
            lines.addAll(lines(READY_IN_LANE, queue, lane.get(0), Sql.pair(START_OF_TIME, 0L), limit - lines.size()));
            highest = lane.get(0) - 1;
        }
        return lines;
    }

    /** The latest first. Only PROCESSING jobs, which are few, can be listed with no queue. */
    public List<JobLine> latest(JobStatus status, @Nullable String queue, JobLine.@Nullable Place after, int limit) {
        return lines(
                queue == null
                        ? LATEST.formatted("ready", status, "queue <> ?")
                        : LATEST.formatted("resting", status, "queue = ?"),
                Objects.toString(queue, ""),
                after == null ? Sql.pair(END_OF_TIME, 0L) : Sql.pair(after.time(), after.id()),
                limit);
    }

    /** Up to so many jobs with this unique key, and so many with this order key. No queue or status stands for any. */
    public List<JobLine> byKey(
            String key, long beforeId, @Nullable String queue, @Nullable JobStatus status, int limit) {
        return Stream.of("unique_key", "order_key")
                .flatMap(column -> lines(
                        BY_KEY.formatted(column),
                        Sql.pair(key, beforeId),
                        key,
                        queue,
                        Objects.toString(status, null),
                        limit)
                        .stream())
                .toList();
    }

    private List<JobLine> lines(String statement, @Nullable Object... arguments) {
        return sql.query(
                statement,
                row -> new JobLine(
                        row.number(1),
                        row.text(2),
                        JobStatus.valueOf(row.text(3)),
                        row.number(4),
                        row.time(5),
                        row.time(6),
                        row.integer(7),
                        row.text(8),
                        row.textOrNull(9) == null ? null : row.text(9).replaceFirst("^(\\w+\\.)+", "")),
                arguments);
    }
}
