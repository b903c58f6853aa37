package dev.rowcall.store.standard;

import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches that hop from one distinct index value to the next, with a query for each hop. */
final class StandardScans {

    private static final String FIRST = """
            select r.%2$s, r.run_at, r.%3$s, %6$s from %1$s r
            where r.%4$s = ? and %5$s = ? and %7$s
            order by r.%4$s, %8$s r.%2$s, r.run_at, r.%3$s limit 1
            """;

    /** A lane's first waiting row. A lane that stays closed has no opening time. */
    private record Head(
            long lane, Position position, @Nullable Instant opensAt) {}

    private final Tx tx;
    private final QueueTable table;
    private final Instant now;

    StandardScans(Tx tx, QueueTable table) {
        this.tx = tx;
        this.table = table;
        this.now = tx.now();
    }

    static Set<String> jobQueues(Tx tx, String status) {
        String next = "select queue from %s where status = ? and queue >= ? order by status, queue limit 1"
                .formatted(tx.table("rowcall_job"));
        Set<String> queues = new HashSet<>();
        // With ">", H2 would read all rows of the name before. "!" sorts below whatever a name can go on with.
        for (Optional<String> queue = tx.first(next, row -> row.getString(1), status, "!");
                queue.isPresent();
                queue = tx.first(next, row -> row.getString(1), status, queue.get() + "!")) {
            queues.add(queue.get());
        }
        return queues;
    }

    List<Hint> poll(Collection<String> queues) {
        Set<String> wanted = new HashSet<>(queues);
        if (table.columns().hasQueueColumn()) {
            wanted.retainAll(jobQueues(tx, table.statuses().ready()));
        }
        List<Hint> hints = new ArrayList<>();
        String fromLane = "r." + table.columns().lane() + " >= cast(? as bigint)";
        for (String queue : wanted) {
            Optional<Head> head = first(queue, fromLane, Long.MIN_VALUE);
            while (head.isPresent()) {
                addHints(queue, head.get(), hints);
                head = head.filter(last -> last.lane() < Long.MAX_VALUE)
                        .flatMap(last -> first(queue, fromLane, last.lane() + 1));
            }
        }
        return hints;
    }

    private void addHints(String queue, Head head, List<Hint> hints) {
        if (head.opensAt() == null) {
            return;
        }
        Instant due = Collections.max(List.of(head.position().runAt(), head.opensAt()));
        hints.add(new Hint(queue, head.lane(), head.position(), Duration.between(now, due)));
        if (!due.isAfter(now)) {
            first(queue, "r." + table.columns().lane() + " = ? and r.run_at > ?", head.lane(), now)
                    .map(Head::position)
                    .ifPresent(
                            next -> hints.add(new Hint(queue, head.lane(), next, Duration.between(now, next.runAt()))));
        }
    }

    private Optional<Head> first(String queue, String condition, Object... arguments) {
        QueueTable.Columns columns = table.columns();
        String sql = FIRST.formatted(
                tx.table(columns.table()),
                columns.lane(),
                columns.id(),
                columns.status(),
                columns.queue(),
                table.opensAtSql(tx, "r." + columns.lane()).orElse("r.run_at"),
                condition,
                columns.hasQueueColumn() ? columns.queue() + "," : "");
        return tx.first(
                sql,
                row -> new Head(
                        row.getLong(1), new Position(Tx.instant(row, 2), row.getLong(3)), Tx.nullableInstant(row, 4)),
                Stream.concat(Stream.of(table.statuses().ready(), queue), Stream.of(arguments))
                        .toArray());
    }
}
