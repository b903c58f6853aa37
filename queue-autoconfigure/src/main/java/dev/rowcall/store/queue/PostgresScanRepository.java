package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Makes all hops in one recursive query. They use ORDER BY where min() would do, because wrong statistics can make the planner
 * read every row for an aggregate.
 */
public final class PostgresScanRepository extends ScanRepository {

    private static final String HEADS = """
            with recursive head as (
                select q.name, first.* from unnest(?::text[]) q (name) cross join lateral (
                    select {lane}, run_at, {id} from {table} where {queue} = q.name and {status} = {ready} {no partition} and run_at >= {now + ? ms}
                    order by {lane key} {lane} desc, run_at, {id} limit 1) first
                union all
                select head.name, next.* from head cross join lateral (
                    select {lane}, run_at, {id} from {table}
                    where {queue} = head.name and {status} = {ready} {no partition} and {lane} < head.{lane} and run_at >= {now + ? ms}
                    order by {lane key} {lane} desc, run_at, {id} limit 1) next
            )
            select name, {lane}, run_at, {id}, {now}, greatest(run_at, gate.opens_at),
                   (select run_at from {table}
                    where {queue} = r.name and {status} = {ready} {no partition} and {lane} = r.{lane} and run_at > {now}
                    order by {lane key} run_at limit 1)
            from head r cross join lateral (select {opens_at} as opens_at) gate
            where gate.opens_at is not null
            """;

    private static final String OLDEST_TRANSACTION = """
            select xact_start, {now} from pg_stat_activity
            where datname = current_database() and backend_type = 'client backend' and xact_start is not null
              and (backend_xmin is not null or backend_xid is not null)
            order by xact_start limit 1
            """;

    public PostgresScanRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public List<Hint> poll(QueueTable table, Collection<String> queues, Duration window) {
        return heads(table.fill(HEADS), queues, window);
    }

    /** From a query like {@link #HEADS}. */
    public List<Hint> heads(String statement, Collection<String> queues, Duration window) {
        List<Hint> hints = new ArrayList<>();
        sql.forEach(
                statement,
                row -> {
                    Instant now = row.time(5);
                    Hint head = new Hint(
                            row.text(1),
                            Lane.of(row.number(2)),
                            new Position(row.time(3), row.number(4)),
                            Duration.between(now, row.time(6)));
                    hints.add(head);
                    Instant next = row.timeOrNull(7);
                    if (head.isDue() && next != null) {
                        hints.add(Hint.at(head.queue(), head.lane(), new Position(next, 0), now));
                    }
                },
                Sql.texts(queues),
                -window.toMillis(),
                -window.toMillis());
        return hints;
    }

    @Override
    public Optional<Duration> oldestTransaction() {
        return sql.first(OLDEST_TRANSACTION, row -> Duration.between(row.time(1), row.time(2)));
    }
}
