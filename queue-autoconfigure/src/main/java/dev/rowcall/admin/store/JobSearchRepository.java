package dev.rowcall.admin.store;

import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.job.store.DebounceKeys;
import dev.rowcall.job.store.PartitionRepository;
import dev.rowcall.payload.StoredTags;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Arguments;
import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists jobs for operators, each list in the order of an index, so that a page costs the same however many jobs there are. A
 * filter's partition and error text are checked on the way, so a page of rare matches reads what lies between them.
 */
public final class JobSearchRepository extends Repository {

    private static final String LINES = """
            select id, queue, status, priority, partition_key, run_at, status_date, attempts, left(payload, 160),
                left(last_error, 160)
            """;

    private static final String NEXT_LANE = """
            select priority from {rowcall_job by ready} where {status in ready} = 'READY' and queue = ? and partition_key is null and priority <= ?
            order by %s priority desc limit 1
            """;

    private static final Instant START_OF_TIME = Instant.parse("1000-01-01T00:00:00Z");
    private static final Instant END_OF_TIME = Instant.parse("9999-01-02T00:00:00Z");

    public JobSearchRepository(Transaction tx) {
        super(tx);
    }

    public long newestId() {
        return sql.first("select id from {rowcall_job} order by id desc limit 1", row -> row.number(1))
                .orElse(0L);
    }

    public List<Long> idsOf(String queue) {
        return sql.numbers("select id from {rowcall_job} where queue = ? order by id", queue);
    }

    /** Returns those of these jobs that match, the highest id first. */
    public List<JobLine> among(JobFilter filter, List<Long> ids) {
        return new Search("{rowcall_job by id} where id {in ?}", Sql.ids(ids))
                .matching(filter)
                .withQueueAndStatus(filter)
                .and(
                        "(unique_key = ? or unique_key = ? or order_key = ?)",
                        filter.key(),
                        JobSearchRepository::asEachKey)
                .lines("id desc", ids.size());
    }

    /** A queue's READY jobs: those in partitions by their times, and then the others in the order of claims. */
    public List<JobLine> ready(JobFilter filter, String queue, JobLine.@Nullable Bookmark after, int limit) {
        List<JobLine> lines = new ArrayList<>();
        if (after != null) {
            lines.addAll(readyInLane(filter, queue, after.lane(), Arguments.pair(after.time(), after.id()), limit));
        }
        long highest = after == null ? Integer.MAX_VALUE : after.lane() - 1;
        if (after == null) {
            lines.addAll(readyInLane(filter, queue, JobLine.IN_PARTITIONS, Arguments.pair(START_OF_TIME, 0L), limit));
        }
        // PostgreSQL's index has the highest priority first, and the others are read backwards.
        String nextLane = NEXT_LANE.formatted(
                tx.isOn(Dialect.Family.POSTGRESQL)
                        ? "partition_key,"
                        : "{fixed status desc, queue desc, partition_key desc,}");
        while (lines.size() < limit && filter.partition().isEmpty() && highest >= Integer.MIN_VALUE) {
            List<Long> lane = sql.numbers(nextLane, queue, highest);
            if (lane.isEmpty()) {
                break;
            }
            lines.addAll(
                    readyInLane(filter, queue, lane.get(0), Arguments.pair(START_OF_TIME, 0L), limit - lines.size()));
            highest = lane.get(0) - 1;
        }
        return lines;
    }

    /** The latest first. Only PROCESSING jobs, which are few, can be listed with no queue. */
    public List<JobLine> latest(
            JobFilter filter, JobStatus status, @Nullable String queue, JobLine.@Nullable Bookmark after, int limit) {
        return inStatus(status, queue)
                .and(
                        "{(status_date, id) < ?}",
                        after == null ? Arguments.pair(END_OF_TIME, 0L) : Arguments.pair(after.time(), after.id()))
                .matching(filter)
                .lines("status_date desc, id desc", limit);
    }

    /** Up to so many jobs for each kind of key, the highest ids of each. */
    public List<JobLine> byKey(JobFilter filter, String key, long beforeId, int limit) {
        return Stream.of(
                        withKey(filter, "unique_key", key, beforeId, limit),
                        withKey(filter, "unique_key", DebounceKeys.uniqueKey(key), beforeId, limit),
                        withKey(filter, "order_key", key, beforeId, limit))
                .flatMap(List::stream)
                .toList();
    }

    /** The highest id first. The sum keeps a planner from walking the primary key in the hope of meeting the group soon. */
    public List<JobLine> inGroup(JobFilter filter, long group, long beforeId, int limit) {
        return new Search("{rowcall_job by in_group} where group_id = ? and id + 0 < ?", group, beforeId)
                .matching(filter)
                .withQueueAndStatus(filter)
                .lines("id + 0 desc", limit);
    }

    /** It takes no notice of the filter's key and ids. A queue is needed as for {@link #latest}. */
    public long count(JobFilter filter, JobStatus status, @Nullable String queue) {
        Search search = inStatus(status, queue).matching(filter);
        return sql.numbers("select count(*) from " + search.text, search.arguments.toArray())
                .get(0);
    }

    private List<JobLine> readyInLane(JobFilter filter, String queue, long lane, Object after, int limit) {
        Search search = lane == JobLine.IN_PARTITIONS
                ? new Search(PartitionRepository.of(tx).byTime().replaceFirst("from ", ""), queue)
                : new Search(
                        "{rowcall_job by ready} where {status in ready} = 'READY' and queue = ? and partition_key is null and priority = ?",
                        queue,
                        lane);
        return lane == JobLine.IN_PARTITIONS
                ? search.and("{(" + sql.fill("{run_at in timeline}") + ", id) > ?}", after)
                        .matching(filter)
                        .lines("{run_at in timeline}, id", limit)
                : search.and("{(run_at, id) > ?}", after)
                        .matching(filter)
                        .lines("{fixed status, queue, partition_key, priority,} run_at, id", limit);
    }

    /** As a range, or a planner might walk the primary key in the hope of meeting the key soon. */
    private List<JobLine> withKey(JobFilter filter, String column, String key, long beforeId, int limit) {
        return new Search(
                        "{rowcall_job by by_%1$s} where {(%1$s, id) < ?} and %1$s >= ?".formatted(column),
                        Arguments.pair(key, beforeId),
                        key)
                .matching(filter)
                .withQueueAndStatus(filter)
                .lines(column + " desc, id desc", limit);
    }

    /** The status is a literal so that a cached plan can use a partial index. */
    private Search inStatus(JobStatus status, @Nullable String queue) {
        return new Search("{rowcall_job by resting} where status = '%s'".formatted(status))
                .and("queue = ?", Optional.ofNullable(queue), List::of);
    }

    private static List<?> asEachKey(String key) {
        return List.of(key, DebounceKeys.uniqueKey(key), key);
    }

    /** A table with its conditions so far. Users' text is only ever in the arguments. */
    private final class Search {

        private final StringBuilder text;
        private final List<Object> arguments;

        Search(String tableAndCondition, Object... arguments) {
            this.text = new StringBuilder(tableAndCondition);
            this.arguments = new ArrayList<>(List.of(arguments));
        }

        Search and(String condition, Object argument) {
            return and(condition, Optional.of(argument), List::of);
        }

        <T> Search and(String condition, Optional<T> value, Function<T, List<?>> asArguments) {
            value.ifPresent(present -> {
                text.append(" and ").append(condition);
                arguments.addAll(asArguments.apply(present));
            });
            return this;
        }

        Search matching(JobFilter filter) {
            return and("partition_key = ?", filter.partition(), List::of)
                    .and("headers like ? escape '!'", filter.tag(), tag -> List.of(containing(StoredTags.marking(tag))))
                    .and("group_id + 0 = ?", filter.group(), List::of)
                    .and(
                            "id + 0 in (select b.job_id from {rowcall_bulk_job} b where b.bulk_id = ?)",
                            filter.bulkAction(),
                            List::of)
                    .and(
                            filter.due().orElse(false) ? "run_at <= {now}" : "run_at > {now}",
                            filter.due(),
                            due -> List.of())
                    .and("status_date >= ?", filter.changedSince(), List::of)
                    .and("status_date < ?", filter.changedBefore(), List::of)
                    .and(
                            "lower(last_error) like lower({? as varchar(500)}) escape '!'",
                            filter.errorText(),
                            part -> List.of(containing(part)));
        }

        /** Not as a way into their index. */
        Search withQueueAndStatus(JobFilter filter) {
            return and("concat(queue, '') = ?", filter.queue(), List::of)
                    .and("concat(status, '') = ?", filter.status(), status -> List.of(status.name()));
        }

        List<JobLine> lines(String order, int limit) {
            return sql.query(
                    LINES + "from " + text + " order by " + order + " limit ?",
                    row -> new JobLine(
                            row.number(1),
                            row.text(2),
                            JobStatus.valueOf(row.text(3)),
                            row.textOrNull(5) == null ? row.number(4) : JobLine.IN_PARTITIONS,
                            Optional.ofNullable(row.textOrNull(5)),
                            row.time(6),
                            row.time(7),
                            row.integer(8),
                            row.text(9),
                            Optional.ofNullable(row.textOrNull(10))
                                    .map(error -> error.replaceFirst("^(\\w+\\.)+", ""))),
                    Stream.concat(arguments.stream(), Stream.of(limit)).toArray());
        }
    }
}
