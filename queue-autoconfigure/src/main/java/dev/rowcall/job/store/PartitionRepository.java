package dev.rowcall.job.store;

import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Arguments;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the jobs that have a partition. A partition is only the jobs that name it, so an enqueue writes and locks nothing else. */
public class PartitionRepository extends Repository {

    /** With more jobs due than this, it is cheaper to go from lane to lane. */
    private static final int FEW_JOBS = 10_000;

    private static final String BY_TIME = """
            from {rowcall_job by timeline} where queue = ? and %s and partition_key is not null
            """;

    private static final String EARLIEST = """
            select partition_key, priority, min(run_at), {now}, count(*)
            from (select partition_key, priority, {run_at in timeline} as run_at %s
                  and {run_at in timeline} between {now + ? ms} and {now} order by {run_at in timeline} limit %d) earliest
            group by partition_key, priority
            """;

    private static final String NEXT =
            "select partition_key, priority, {run_at in timeline}, {now} %s and {run_at in timeline} > {now} order by {run_at in timeline} limit 1";
    private static final String READY =
            " from {rowcall_job by ready} where {status in ready} = 'READY' and queue = ? and partition_key ";

    private static final String LANES = "select partition_key, priority, min(run_at), {now}" + READY
            + ">= '' group by {status in ready}, queue, partition_key, priority having min(run_at) <= {now}";

    private static final String HEADS =
            "select run_at, id, case when unique_scope = 'UNSTARTED' and claimed_at is null then 1 else 0 end" + READY
                    + "= %s";
    private static final String IN_ORDER =
            " and run_at <= {now} order by {fixed status, queue, partition_key, priority,} run_at, id limit ";
    private static final String BACKLOGS =
            "select partition_key, count(*), min(run_at)" + READY + ">= '' group by partition_key order by ";

    private static final String CLAIMED = """
            select j.partition_key, count(*) from {rowcall_lease} l join {rowcall_job} j on j.lease_id = l.id
            where l.queue = ? and j.status = 'PROCESSING' group by j.partition_key
            """;

    /** One of a lane's next due jobs. It is joinable if requests with its unique key still join it. */
    public record Head(Lane lane, Position position, boolean joinable) {}

    /** A partition's READY jobs, and the earliest run time among them. */
    public record Backlog(String partition, long jobs, Instant first) {}

    protected PartitionRepository(Transaction tx) {
        super(tx);
    }

    public static PartitionRepository of(Transaction tx) {
        return tx.isOn(Dialect.Family.POSTGRESQL) ? new Postgres(tx) : new PartitionRepository(tx);
    }

    /** Where the jobs that have a partition are, in the order of their times. It is followed by more conditions. */
    public final String byTime() {
        // MySQL's index has only READY jobs, and the condition would cost a look at each row.
        return BY_TIME.formatted(tx.isOn(Dialect.Family.MYSQL) ? "timeline_run_at is not null" : "status = 'READY'");
    }

    /** The lanes with a job that has come due in the window, and the first job that is not due yet. */
    final List<Hint> poll(String queue, Duration window) {
        List<Hint> hints = new ArrayList<>();
        long jobs = sql
                .query(
                        EARLIEST.formatted(byTime(), FEW_JOBS),
                        row -> {
                            hints.add(lane(queue, row));
                            return row.number(5);
                        },
                        queue,
                        -window.toMillis())
                .stream()
                .mapToLong(Long::longValue)
                .sum();
        List<Hint> lanes = jobs < FEW_JOBS ? hints : dueLanes(queue);
        lanes.addAll(sql.query(NEXT.formatted(byTime()), row -> lane(queue, row), queue));
        return lanes;
    }

    /** So many due jobs from each cursor on, lane after lane. */
    public List<Head> heads(String queue, Map<Cursor, Integer> counts) {
        List<Head> heads = new ArrayList<>();
        counts.forEach((cursor, count) -> heads.addAll(sql.query(
                HEADS.formatted("? and priority = ? and {(run_at, id) >= ?}") + IN_ORDER + "?",
                row -> head(cursor.lane(), row),
                queue,
                cursor.lane().partition(),
                cursor.lane().number(),
                Arguments.pair(cursor.from().runAt(), cursor.from().id()),
                count)));
        return heads;
    }

    /** The first due job of each priority, the highest first. It reads all of the partition's index entries on PostgreSQL. */
    public final List<Hint> firstJobs(String queue, String partition) {
        Map<Cursor, Integer> lanes = new LinkedHashMap<>();
        sql.numbers("select distinct priority" + READY + "= ? order by priority desc", queue, partition)
                .forEach(priority -> lanes.put(new Cursor(new Lane(partition, priority), Position.START), 1));
        return heads(queue, lanes).stream()
                .map(head -> Hint.due(queue, head.lane(), head.position()))
                .toList();
    }

    /** In all partitions but these, up to the cap. */
    public final long countDue(String queue, Collection<String> leftOut, int cap) {
        String query = "select count(*) from (select 1 as one " + byTime()
                + " and {run_at in timeline} <= {now} and not (partition_key {in ?}) limit ?) capped";
        // No partition has an empty name, and no row is outside an empty list.
        return sql.numbers(
                        query,
                        queue,
                        Sql.texts(Stream.concat(Stream.of(""), leftOut.stream()).toList()),
                        cap)
                .get(0);
    }

    /** Up to the cap. */
    public final long countReady(String queue, String partition, int cap) {
        return sql.numbers(
                        "select count(*) from (select 1 as one" + READY + "= ? limit ?) capped", queue, partition, cap)
                .get(0);
    }

    /** A queue's claimed jobs on all nodes, by partition. */
    public final Map<String, Long> countClaimed(String queue) {
        return sql.counts(CLAIMED, queue);
    }

    /** It reads the index entry of every READY job in a partition. */
    public final List<Backlog> largest(String queue, int limit) {
        return sql.query(BACKLOGS + "2 desc, 1 limit ?", PartitionRepository::backlog, queue, limit);
    }

    /** As {@link #largest}, by their earliest jobs. */
    public final List<Backlog> oldest(String queue, int limit) {
        return sql.query(BACKLOGS + "3, 1 limit ?", PartitionRepository::backlog, queue, limit);
    }

    List<Hint> dueLanes(String queue) {
        return sql.query(LANES, row -> lane(queue, row), queue);
    }

    private static Hint lane(String queue, ResultRow row) throws SQLException {
        return Hint.at(queue, new Lane(row.text(1), row.number(2)), new Position(row.time(3), 0), row.time(4));
    }

    private static Head head(Lane lane, ResultRow row) throws SQLException {
        return new Head(lane, new Position(row.time(1), row.number(2)), row.integer(3) == 1);
    }

    private static Backlog backlog(ResultRow row) throws SQLException {
        return new Backlog(row.text(1), row.number(2), row.time(3));
    }

    /** Looks at any number of lanes in one query. */
    private static final class Postgres extends PartitionRepository {

        private static final String FIRST = "(select partition_key, priority, run_at" + READY
                + "%s order by partition_key, priority desc, run_at limit 1)";

        private static final String HOPS = """
                with recursive lane as (
                    %s
                    union all
                    select next.* from lane cross join lateral (%s union all %s limit 1) next
                )
                select partition_key, priority, run_at, {now} from lane where run_at <= {now}
                """.formatted(
                        FIRST.formatted(">= ''"),
                        FIRST.formatted("= lane.partition_key and priority < lane.priority"),
                        FIRST.formatted("> lane.partition_key"));

        private static final String ALL_HEADS = """
                select head.*, given.place from unnest(?::text[], ?::int[], ?::timestamptz[], ?::bigint[], ?::int[])
                    with ordinality given (name, rank, since, first, count, place)
                cross join lateral (%s) head
                """.formatted(HEADS.formatted(
                        "given.name and priority = given.rank and (run_at, id) >= (given.since, given.first)")
                + IN_ORDER + "given.count");

        Postgres(Transaction tx) {
            super(tx);
        }

        @Override
        List<Hint> dueLanes(String queue) {
            return sql.query(HOPS, row -> lane(queue, row), queue, queue, queue);
        }

        @Override
        public List<Head> heads(String queue, Map<Cursor, Integer> counts) {
            List<Cursor> cursors = List.copyOf(counts.keySet());

            return sql.query(
                    ALL_HEADS,
                    row -> head(cursors.get(row.integer(4) - 1).lane(), row),
                    Sql.texts(cursors.stream()
                            .map(cursor -> cursor.lane().partition())
                            .toList()),
                    cursors.stream().map(cursor -> (int) cursor.lane().number()).toArray(Integer[]::new),
                    Sql.texts(cursors.stream()
                            .map(cursor -> cursor.from().runAt().toString())
                            .toList()),
                    Sql.ids(cursors.stream().map(cursor -> cursor.from().id()).toList()),
                    counts.values().toArray(Integer[]::new),
                    queue);
        }
    }
}
