package dev.rowcall.store.postgresql;

import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Searches that hop from one distinct index value to the next, so that their cost does not grow with the backlog. They
 * use ORDER BY where min() would do, because wrong statistics can make the planner read every row for an aggregate.
 */
final class PostgresScans {

    private static final String HEADS = """
            with recursive head as (
                select q.name, first.* from unnest(?::text[]) q (name) cross join lateral (
                    select %2$s as lane, run_at, %3$s as id from %1$s
                    where %4$s = q.name and %5$s
                    order by %2$s desc, run_at, %3$s limit 1) first
                union all
                select head.name, next.* from head cross join lateral (
                    select %2$s, run_at, %3$s from %1$s
                    where %4$s = head.name and %5$s and %2$s < head.lane
                    order by %2$s desc, run_at, %3$s limit 1) next
            )
            select name, lane, run_at, id, now(), greatest(run_at, gate.opens_at),
                   (select run_at from %1$s where %4$s = head.name and %5$s and %2$s = head.lane and run_at > now()
                    order by run_at limit 1)
            from head cross join lateral (select %6$s as opens_at) gate
            where gate.opens_at is not null
            """;

    private static final String QUEUES = """
            with recursive found (queue) as (
                (select queue from %1$s where %2$s order by queue limit 1)
                union all
                select (select queue from %1$s where %2$s and queue > found.queue order by queue limit 1)
                from found where found.queue is not null
            )
            select queue from found where queue is not null
            """;

    /** The predicates of the indexes that start with the queue. */
    private static final List<String> INDEXED =
            List.of("status = 'READY'", "status in ('WAITING', 'DONE', 'FAILED', 'CANCELLED')");

    private PostgresScans() {}

    static List<Hint> poll(Tx tx, QueueTable table, Collection<String> queues) {
        QueueTable.Columns columns = table.columns();
        String sql = HEADS.formatted(
                tx.table(columns.table()),
                columns.lane(),
                columns.id(),
                columns.queue(),
                "%s = '%s'".formatted(columns.status(), table.statuses().ready()),
                table.opensAtSql(tx, "head.lane").orElse("head.run_at"));
        List<Hint> hints = new ArrayList<>();
        tx.forEach(
                sql,
                row -> {
                    String queue = row.getString(1);
                    long lane = row.getLong(2);
                    Instant now = Tx.instant(row, 5);
                    Position first = new Position(Tx.instant(row, 3), row.getLong(4));
                    Hint head = new Hint(queue, lane, first, Duration.between(now, Tx.instant(row, 6)));
                    hints.add(head);
                    if (head.isDue() && row.getObject(7) != null) {
                        Instant next = Tx.instant(row, 7);
                        hints.add(new Hint(queue, lane, new Position(next, 0), Duration.between(now, next)));
                    }
                },
                (Object) queues.toArray(String[]::new));
        return hints;
    }

    static Set<String> jobQueues(Tx tx) {
        Set<String> queues = new HashSet<>();
        for (String predicate : INDEXED) {
            queues.addAll(tx.query(QUEUES.formatted(tx.table("rowcall_job"), predicate), row -> row.getString(1)));
        }
        return queues;
    }
}
