package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;

/** What holds a queue's claims back: its pause, and its row in {@code rowcall_limit}, on which the claims of a limited queue take turns. */
public final class LimitRepository {

    private static final String CLAIMED = """
            select (select count(*) from {table} r where r.lease_id = l.id and r.{status} = 'PROCESSING')
            from {rowcall_lease} l where l.queue = ?
            """;

    /** When a rate limit allows the next start, and the database's time, both in nanoseconds since 1970. */
    public record Pace(long nextStart, long now) {}

    private final Sql sql;

    LimitRepository(Sql sql) {
        this.sql = sql;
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

    private void lock(String queue) {
        while (sql.update("update {rowcall_limit} set next_start = next_start where queue = ?", queue) == 0) {
            sql.insertIfAbsent(
                    "insert into {rowcall_limit} (queue, next_start) values (?, 0) {or lock by queue}", queue);
        }
    }
}
