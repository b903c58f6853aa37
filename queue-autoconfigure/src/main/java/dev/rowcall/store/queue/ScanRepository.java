package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Slices;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at whole queues, at a cost that does not grow with the backlog: counts stop at a cap, and searches hop from one distinct
 * index value to the next. The portable ones take a query for each hop.
 */
public class ScanRepository extends Repository {

    /** A count that reaches this stands for "at least so many". */
    public static final int CAP = 100_000;

    private static final String FIRST = """
            select r.{lane}, r.run_at, r.{id}, {opens_at} from {table r by ready}
            where r.{status} = {ready} and {queue} = ? {no partition} and %s order by {fixed r.{status}, {lane key}} r.{lane}, r.run_at, r.{id} limit 1
            """;
    private static final String FIRST_FROM_LANE = FIRST.formatted("r.{lane} >= {? as bigint}");
    private static final String FIRST_AFTER_TIME = FIRST.formatted("r.{lane} = ? and r.run_at > ?");

    private static final String COUNT =
            "select %d, count(*) from (select 1 as one from {table} where {queue} = ? and {status} = '%s' limit %d) capped";
    private static final String COUNT_NOT_DUE = """
            select count(*) from (
                select r.run_at from {table r by ready} where {ready status} = {ready} and {queue} = ? limit %d) capped
            where run_at > {now}
            """.formatted(CAP);
    private static final String COUNT_DUE = """
            select count(*) from (
                select 1 as one from {table r by ready}
                where {ready status} = {ready} and {queue} = ? {no partition} and {lane} {in ?} and run_at <= {now} limit %d) capped
            """.formatted(CAP);

    private static final int QUEUES_PER_COUNT = 20;

    /** A lane's first waiting row. A lane that stays closed has no opening time. */
    private record Head(
            long lane, Position position, @Nullable Instant opensAt) {}

    protected ScanRepository(Transaction tx) {
        super(tx);
    }

    public static ScanRepository of(Transaction tx) {
        return tx.isOn(Dialect.Family.POSTGRESQL) ? new PostgresScanRepository(tx) : new ScanRepository(tx);
    }

    /** For the lanes with no partition. See {@link QueueStore#pollRecent}. */
    public List<Hint> poll(QueueTable table, Collection<String> queues, Duration window) {
        Instant now = sql.now();

        List<Hint> hints = new ArrayList<>();
        for (String queue : queues) {
            Optional<Head> head = first(table, FIRST_FROM_LANE, queue, Long.MIN_VALUE);
            while (head.isPresent()) {
                addHints(table, queue, head.get(), now, hints);
                head = head.filter(last -> last.lane() < Long.MAX_VALUE)
                        .flatMap(last -> first(table, FIRST_FROM_LANE, queue, last.lane() + 1));
            }
        }
        return hints;
    }

    /** For how long the oldest transaction has kept the database from removing dead rows, where that can be seen. */
    public Optional<Duration> oldestTransaction() {
        return Optional.empty();
    }

    /** Each queue's rows by status, up to the {@link #CAP}. */
    public final Map<String, Map<String, Long>> depths(QueueTable table, List<String> queues) {
        List<String> statuses = table.statuses().all();
        int each = statuses.size();
        Map<String, Map<String, Long>> depths = new HashMap<>();
        for (List<String> some : Slices.of(queues, QUEUES_PER_COUNT)) {
            String counts = IntStream.range(0, some.size() * each)
                    .mapToObj(place -> COUNT.formatted(place, statuses.get(place % each), CAP))
                    .collect(Collectors.joining(" union all ", "", " order by 1"));
            sql.forEach(
                    table.fill(counts),
                    row -> depths.computeIfAbsent(some.get(row.integer(1) / each), queue -> new LinkedHashMap<>())
                            .put(statuses.get(row.integer(1) % each), row.number(2)),
                    some.stream()
                            .flatMap(queue -> Collections.nCopies(each, queue).stream())
                            .toArray());
        }
        return depths;
    }

    /** Among as many of the queue's ready rows as the {@link #CAP}. */
    public final long countNotDue(QueueTable table, String queue) {
        return sql.numbers(table.fill(COUNT_NOT_DUE), queue).get(0);
    }

    /** In these lanes with no partition, up to the {@link #CAP}. */
    public final long countDue(QueueTable table, String queue, Collection<Long> lanes) {
        return lanes.isEmpty()
                ? 0
                : sql.numbers(table.fill(COUNT_DUE), queue, Sql.ids(lanes)).get(0);
    }

    private void addHints(QueueTable table, String queue, Head head, Instant now, List<Hint> hints) {
        if (head.opensAt() == null) {
            return;
        }
        Instant due = Collections.max(List.of(head.position().runAt(), head.opensAt()));
        hints.add(new Hint(queue, Lane.of(head.lane()), head.position(), Duration.between(now, due)));
        if (!due.isAfter(now)) {
            first(table, FIRST_AFTER_TIME, queue, head.lane(), now)
                    .ifPresent(next -> hints.add(Hint.at(queue, Lane.of(head.lane()), next.position(), now)));
        }
    }

    private Optional<Head> first(QueueTable table, String statement, Object... arguments) {
        return sql.first(
                table.fill(statement),
                row -> new Head(row.number(1), new Position(row.time(2), row.number(3)), row.timeOrNull(4)),
                arguments);
    }
}
