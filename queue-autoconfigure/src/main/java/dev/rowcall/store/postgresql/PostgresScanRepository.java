package dev.rowcall.store.postgresql;

import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.ScanRepository;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Makes all hops in one recursive query. They use ORDER BY where min() would do, because wrong statistics can make the planner
 * read every row for an aggregate.
 */
final class PostgresScanRepository extends ScanRepository {

    private static final String HEADS = """
            with recursive head as (
                select q.name, first.* from unnest(?::text[]) q (name) cross join lateral (
                    select {lane}, run_at, {id} from {table} where {queue} = q.name and {status} = {ready}
                    order by {lane} desc, run_at, {id} limit 1) first
                union all
                select head.name, next.* from head cross join lateral (
                    select {lane}, run_at, {id} from {table}
                    where {queue} = head.name and {status} = {ready} and {lane} < head.{lane}
                    order by {lane} desc, run_at, {id} limit 1) next
            )
            select name, {lane}, run_at, {id}, {now}, greatest(run_at, gate.opens_at),
                   (select run_at from {table}
                    where {queue} = r.name and {status} = {ready} and {lane} = r.{lane} and run_at > {now}
                    order by run_at limit 1)
            from head r cross join lateral (select {opens_at} as opens_at) gate
            where gate.opens_at is not null
            """;

    private static final String QUEUES = """
            with recursive found (queue) as (
                (select queue from {rowcall_job} where %1$s order by queue limit 1)
                union all
                select (select queue from {rowcall_job} where %1$s and queue > found.queue order by queue limit 1)
                from found where found.queue is not null
            )
            select queue from found where queue is not null
            """;

    /** One for each index that starts with the queue. */
    private static final List<String> QUEUES_BY_INDEX = List.of(
            QUEUES.formatted("status = 'READY'"),
            QUEUES.formatted("status in ('WAITING', 'DONE', 'FAILED', 'CANCELLED')"));

    private static final String OLDEST_TRANSACTION = """
            select xact_start, {now} from pg_stat_activity
            where datname = current_database() and backend_type = 'client backend' and xact_start is not null
              and (backend_xmin is not null or backend_xid is not null)
            order by xact_start limit 1
            """;

    PostgresScanRepository(Sql sql) {
        super(sql);
    }

    @Override
    public List<Hint> poll(QueueTable table, Collection<String> queues) {
        List<Hint> hints = new ArrayList<>();
        sql.forEach(
                table.fill(HEADS),
                row -> {
                    Instant now = row.time(5);
                    Hint head = new Hint(
                            row.text(1),
                            row.number(2),
                            new Position(row.time(3), row.number(4)),
                            Duration.between(now, row.time(6)));
                    hints.add(head);
                    Instant next = row.timeOrNull(7);
                    if (head.isDue() && next != null) {
                        hints.add(Hint.at(head.queue(), head.lane(), new Position(next, 0), now));
                    }
                },
                Sql.texts(queues));
        return hints;
    }

    @Override
    public Set<String> jobQueues() {
        return QUEUES_BY_INDEX.stream()
                .flatMap(statement -> sql.strings(statement).stream())
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<Duration> oldestTransaction() {
        return sql.first(OLDEST_TRANSACTION, row -> Duration.between(row.time(1), row.time(2)));
    }
}
