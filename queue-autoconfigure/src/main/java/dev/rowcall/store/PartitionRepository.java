package dev.rowcall.store;

import dev.rowcall.engine.port.Position;
import dev.rowcall.store.jdbc.ResultRow;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a queue's partitions that have due jobs, and the first jobs of each. A partition is only the jobs that name it, so an
 * enqueue writes and locks nothing else. The portable way takes a query for each partition.
 */
public class PartitionRepository extends Repository {

    private static final String OF_EARLIEST = """
            select partition_key from {rowcall_job by ready}
            where status = 'READY' and queue = ? and priority = %d and run_at >= ? and run_at <= {now} and run_at <= ?
            order by {fixed status, queue, priority desc,} run_at, id limit ?
            """.formatted(JobTable.PARTITIONED);

    private static final String EARLIEST_UNLESS_SET = """
            select j.run_at from {rowcall_job j by ready}
            where j.status = 'READY' and j.queue = ? and j.priority = %d and j.run_at <= {now}
              and (select 1 from {rowcall_gate} g where g.name = concat(concat(j.queue, '/'), j.partition_key) and g.paused) is null
            order by {fixed j.status, j.queue, j.priority desc,} j.run_at, j.id limit 1
            """.formatted(JobTable.PARTITIONED);

    private static final String NEXT = """
            select ready_partition from {rowcall_job by of_partition} where queue = ? and run_at <= {now} and run_at <= ? and ready_partition %s
            order by {fixed queue,} ready_partition limit 1
            """;

    private static final String FIRST_OF_ALL = NEXT.formatted(">= ''");
    private static final String FIRST_AFTER = NEXT.formatted("> ?");

    private static final String HEADS = """
            select partition_key, run_at, id, case when unique_scope = 'UNSTARTED' and claimed_at is null then 1 else 0 end
            from {rowcall_job by of_partition} where queue = ? and ready_partition = ? and run_at <= {now}
            order by {fixed queue, ready_partition,} partition_priority desc, run_at, id limit ?
            """;

    private static final String CLAIMED = """
            select j.partition_key, count(*) from {rowcall_lease} l join {rowcall_job} j on j.lease_id = l.id
            where l.queue = ? and j.status = 'PROCESSING' group by j.partition_key
            """;

    /** One of a partition's first due jobs. It is joinable if requests with its unique key still join it. */
    public record Head(String partition, Position position, boolean joinable) {}

    /** A partition's READY jobs, and the earliest run time among them. */
    public record Backlog(String partition, long jobs, Instant first) {}

    protected PartitionRepository(Transaction tx) {
        super(tx);
    }

    public static PartitionRepository of(Transaction tx) {
        return tx.isOn(Dialect.Family.POSTGRESQL) ? new PostgresPartitionRepository(tx) : new PartitionRepository(tx);
    }

    /** The partition of each of the earliest due jobs between two times. Unlike {@link #dueAfter}, it passes no job that is not due. */
    public final List<String> ofEarliestDue(String queue, Instant from, Instant dueBy, int jobs) {
        return sql.strings(OF_EARLIEST, queue, from, dueBy, jobs);
    }

    /** The earliest run time among the due jobs of the partitions that do not have this stored setting. */
    public final Optional<Instant> earliestDueWithout(String queue) {
        return sql.first(EARLIEST_UNLESS_SET, row -> row.time(1), queue);
    }

    /** Those with a job that is due, and was so by that time, in the order of their names. With no name, it begins with the first. */
    public List<String> dueAfter(String queue, @Nullable String after, Instant dueBy, int limit) {
        List<String> partitions = new ArrayList<>();
        List<String> next =
                after == null ? sql.strings(FIRST_OF_ALL, queue, dueBy) : sql.strings(FIRST_AFTER, queue, dueBy, after);
        while (partitions.addAll(next) && partitions.size() < limit) {
            next = sql.strings(FIRST_AFTER, queue, dueBy, next.get(0));
        }
        return partitions;
    }

    /**
     * So many of each partition's due jobs, partition after partition and each in its order.
     *
     * @param locking whether to lock them, and to pass over those that another transaction holds
     */
    public List<Head> heads(String queue, Map<String, Integer> counts, boolean locking) {
        List<Head> heads = new ArrayList<>();
        counts.forEach((partition, count) -> heads.addAll(sql.query(
                locking ? HEADS + "{skip locked}" : HEADS, PartitionRepository::head, queue, partition, count)));
        return heads;
    }

    /** A queue's claimed jobs on all nodes, by partition. */
    public final Map<String, Long> countClaimed(String queue) {
        return sql.counts(CLAIMED, queue);
    }

    /** It reads the index entry of every READY job in a partition. */
    public final List<Backlog> largest(String queue, int limit) {
        return sql.query(backlogs() + " order by 2 desc, 1 limit ?", PartitionRepository::backlog, queue, limit);
    }

    /** As {@link #largest}, by their earliest jobs. */
    public final List<Backlog> oldest(String queue, int limit) {
        return sql.query(backlogs() + " order by 3, 1 limit ?", PartitionRepository::backlog, queue, limit);
    }

    protected String backlogs() {
        return """
                select ready_partition, count(*), min(run_at) from {rowcall_job by of_partition}
                where queue = ? and ready_partition > '' group by ready_partition""";
    }

    private static Backlog backlog(ResultRow row) throws SQLException {
        return new Backlog(row.text(1), row.number(2), row.time(3));
    }

    protected static Head head(ResultRow row) throws SQLException {
        return new Head(row.text(1), new Position(row.time(2), row.number(3)), row.integer(4) == 1);
    }
}
