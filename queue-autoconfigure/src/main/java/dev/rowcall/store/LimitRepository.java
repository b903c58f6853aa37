package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * What holds a queue's claims back: its pause, its row in {@code rowcall_limit}, on which the claims of a limited queue take turns,
 * and its partitions' next starts in {@code rowcall_partition_rate}.
 */
public final class LimitRepository extends Repository {

    private static final String CLAIMED = """
            select (select count(*) from {table} r where r.lease_id = l.id and r.{status} = 'PROCESSING')
            from {rowcall_lease} l where l.queue = ?
            """;

    private static final String CLAIMED_BY_PARTITION = """
            select j.partition_key, count(*) from {rowcall_lease} l join {rowcall_job} j on j.lease_id = l.id
            where l.queue = ? and j.status = 'PROCESSING' group by j.partition_key
            """;

    /** When a rate limit allows the next start, and the database's time, both in nanoseconds since 1970. */
    public record Pace(long nextStart, long now) {}

    public LimitRepository(Transaction tx) {
        super(tx);
    }

    public boolean pause(String queue) {
        return sql.insertIfAbsent("insert into {rowcall_pause} (queue) values (?) {if absent}", queue);
    }

    public boolean resume(String queue) {
        return sql.latest().delete("from {rowcall_pause} where queue = ?", queue);
    }

    public boolean isPaused(String queue) {
        return sql.exists("select 1 from {rowcall_pause} where queue = ?", queue);
    }

    public Set<String> pausedQueues() {
        return Set.copyOf(sql.strings("select queue from {rowcall_pause}"));
    }

    /** Counts the queue's claimed rows on all nodes, and keeps other claims out until the transaction ends. */
    public long lockAndCountClaimed(QueueTable table, String queue) {
        lock(queue);
        return sql.numbers(table.fill(CLAIMED), queue).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** The same for each partition of a queue of jobs. */
    public Map<String, Integer> lockAndCountClaimedByPartition(String queue) {
        lock(queue);
        return countClaimedByPartition(queue);
    }

    /** The jobs with no partition have an empty name. */
    public Map<String, Integer> countClaimedByPartition(String queue) {
        Map<String, Integer> counts = new HashMap<>();
        sql.forEach(CLAIMED_BY_PARTITION, row -> counts.put(row.text(1), row.integer(2)), queue);
        return counts;
    }

    /** Keeps other claims out until the transaction ends. */
    public Pace lockPace(String queue) {
        lock(queue);
        return sql.query(
                        "select next_start, {now} from {rowcall_limit} where queue = ?",
                        row -> new Pace(row.number(1), ChronoUnit.NANOS.between(Instant.EPOCH, row.time(2))),
                        queue)
                .get(0);
    }

    public void setNextStart(String queue, long nextStart) {
        sql.update("update {rowcall_limit} set next_start = ? where queue = ?", nextStart, queue);
    }

    /** By partition, for those that have one. It needs the queue's lock. */
    public Map<String, Long> nextStarts(String queue, Collection<String> partitions) {
        Map<String, Long> starts = new HashMap<>();
        sql.forEach(
                "select partition_key, next_start from {rowcall_partition_rate} where partition_key {in ?} and queue = ?",
                row -> starts.put(row.text(1), row.number(2)),
                Sql.texts(partitions),
                queue);
        return starts;
    }

    /** It needs the queue's lock. An update would miss a row that the purge has just deleted. */
    public void setNextStarts(String queue, Map<String, Long> starts) {
        if (!starts.isEmpty()) {
            sql.update(
                    "{delete from rowcall_partition_rate by id} where partition_key {in ?} and queue = ?",
                    Sql.texts(starts.keySet()),
                    queue);
            sql.batch(
                    "insert into {rowcall_partition_rate} (partition_key, queue, next_start) values (?, ?, ?)",
                    starts.entrySet(),
                    start -> new Object[] {start.getKey(), queue, start.getValue()});
        }
    }

    private void lock(String queue) {
        while (sql.update("update {rowcall_limit} set next_start = next_start where queue = ?", queue) == 0) {
            sql.insertIfAbsent(
                    "insert into {rowcall_limit} (queue, next_start) values (?, 0) {or lock by queue}", queue);
        }
    }
}
