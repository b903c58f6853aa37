package dev.rowcall.limits.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of {@code rowcall_pace}: when rate limits allow the next starts. The claims of a limited queue take turns on its row. */
public final class PaceRepository extends Repository {

    private static final int ROWS_PER_PURGE = 5_000;

    /** When a rate limit allows the next start, and the database's time, both in nanoseconds since 1970. */
    public record Pace(long nextStart, long now) {}

    public PaceRepository(Transaction tx) {
        super(tx);
    }

    /** Keeps other claims out until the transaction ends. */
    public void lock(String queue) {
        while (sql.update("update {rowcall_pace} set next_start = next_start where name = ?", queue) == 0) {
            sql.insertIfAbsent(
                    "insert into {rowcall_pace} (name, of_partition) values (?, false) {or lock by name}", queue);
        }
    }

    public Pace lockAndRead(String queue) {
        lock(queue);
        return sql.query(
                        "select next_start, {now} from {rowcall_pace} where name = ?",
                        row -> new Pace(row.number(1), nanos(row.time(2))),
                        queue)
                .get(0);
    }

    public void setNextStart(String queue, long nextStart) {
        sql.update("update {rowcall_pace} set next_start = ? where name = ?", nextStart, queue);
    }

    /** By partition, for those that have one. It needs the queue's lock. */
    public Map<String, Long> nextStarts(String queue, Collection<String> partitions) {
        Map<String, Long> starts = new HashMap<>();
        sql.forEach(
                "select name, next_start from {rowcall_pace} where name {in ?}",
                row -> starts.put(row.text(1).substring(queue.length() + 1), row.number(2)),
                names(queue, partitions));
        return starts;
    }

    /** It needs the queue's lock. An update would miss a row that the purge has just deleted. */
    public void setNextStarts(String queue, Map<String, Long> starts) {
        if (!starts.isEmpty()) {
            sql.update("{delete from rowcall_pace by id} where name {in ?}", names(queue, starts.keySet()));
            sql.batch(
                    "insert into {rowcall_pace} (name, of_partition, next_start) values (?, true, ?)",
                    starts.entrySet(),
                    start -> new Object[] {GateRepository.name(queue, start.getKey()), start.getValue()});
        }
    }

    /** Deletes some of the partitions' next starts that passed so long ago. Returns whether there may be more. */
    public boolean deletePassed(Duration age) {
        long before = nanos(sql.now().minus(age));
        List<String> passed = sql.strings(
                "select name from {rowcall_pace} where of_partition and next_start < ? limit ?",
                before,
                ROWS_PER_PURGE);
        if (passed.isEmpty()) {
            return false;
        }
        List<String> free =
                sql.strings("select name from {rowcall_pace by id} where name {in ?} {skip locked}", Sql.texts(passed));
        return sql.update(
                        "{delete from rowcall_pace by id} where name {in ?} and next_start < ?",
                        Sql.texts(free),
                        before)
                == ROWS_PER_PURGE;
    }

    /** For the test kit. */
    public int deleteAll() {
        return sql.update("delete from {rowcall_pace}");
    }

    private static Object names(String queue, Collection<String> partitions) {
        return Sql.texts(partitions.stream()
                .map(partition -> GateRepository.name(queue, partition))
                .toList());
    }

    private static long nanos(Instant time) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, time);
    }
}
