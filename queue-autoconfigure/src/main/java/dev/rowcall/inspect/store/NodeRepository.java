package dev.rowcall.inspect.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What working nodes report of themselves: that they are alive, and how much they finished in each slot of time. */
public final class NodeRepository extends Repository {

    private static final Duration FORGOTTEN_AFTER = Duration.ofHours(1);

    /** A node, with its report as JSON. */
    public record Heartbeat(String name, Instant startedAt, String report) {}

    /** Rows done and attempts failed in one slot. */
    public record Count(String queue, long slot, long done, long failed) {}

    public NodeRepository(Transaction tx) {
        super(tx);
    }

    /** A node's first report also clears out nodes that are long gone. */
    public void report(String id, String name, String json) {
        String report = sql.encoding().escapeJson(json);
        if (sql.update("update {rowcall_node} set seen_at = {now}, report = ? where id = ?", report, id) == 0) {
            sql.update("delete from {rowcall_node} where seen_at < {now + ? ms}", -FORGOTTEN_AFTER.toMillis());
            sql.update("insert into {rowcall_node} (id, name, report) values (?, ?, ?)", id, name, report);
        }
    }

    public List<Heartbeat> seenWithin(Duration time) {
        return sql.query(
                "select name, started_at, report from {rowcall_node} where seen_at > {now + ? ms} order by name, started_at",
                row -> new Heartbeat(row.text(1), row.time(2), row.text(3)),
                -time.toMillis());
    }

    public void addCounts(List<Count> counts, long oldestSlotKept) {
        sql.batch("insert into {rowcall_activity} (slot, queue, done, failed) values (?, ?, ?, ?)", counts, count ->
                new Object[] {count.slot(), count.queue(), count.done(), count.failed()});
        sql.update("delete from {rowcall_activity} where slot < ?", oldestSlotKept);
    }

    /** Summed over all nodes. */
    public List<Count> counts(long fromSlot, long beforeSlot) {
        return sql.query(
                "select queue, slot, sum(done), sum(failed) from {rowcall_activity} where slot >= ? and slot < ? group by queue, slot",
                row -> new Count(row.text(1), row.number(2), row.number(3), row.number(4)),
                fromSlot,
                beforeSlot);
    }
}
