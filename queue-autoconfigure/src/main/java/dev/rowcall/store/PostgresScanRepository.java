package dev.rowcall.store;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Position;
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

    /**
     * For each queue, the head of priority 0, and the earliest job of any other. Until that is due, the other priorities need no
     * look, however many they are. The cast is that of the index {@code rowcall_job_ranked}.
     */
    private static final String USUAL_HEADS = """
            select q.name, head.priority, head.run_at, head.id, {now}, head.run_at,
                   (select run_at from {rowcall_job} where queue = q.name and status = 'READY' and priority = head.priority and run_at > {now}
                    order by run_at limit 1)
            from unnest(?::text[]) q (name) cross join lateral (
                (select priority, run_at, id from {rowcall_job}
                 where queue = q.name and status = 'READY' and priority = 0 and run_at >= {now + ? ms} order by run_at, id limit 1)
                union all
                (select priority, run_at, id from {rowcall_job}
                 where queue = q.name and status = 'READY' and priority::boolean and run_at >= {now + ? ms} order by run_at limit 1)) head
            """;

    private static final String HEADS = """
            with recursive head as (
                select q.name, first.* from unnest(?::text[]) q (name) cross join lateral (
                    select {lane}, run_at, {id} from {table} where {queue} = q.name and {status} = {ready} and run_at >= {now + ? ms}
                    order by {lane} desc, run_at, {id} limit 1) first
                union all
                select head.name, next.* from head cross join lateral (
                    select {lane}, run_at, {id} from {table}
                    where {queue} = head.name and {status} = {ready} and {lane} < head.{lane} and run_at >= {now + ? ms}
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

    private static final String READY_QUEUES = QUEUES.formatted("status = 'READY'");
    private static final String RESTING_QUEUES =
            QUEUES.formatted("status in ('WAITING', 'DONE', 'FAILED', 'CANCELLED')");

    private static final String OLDEST_TRANSACTION = """
            select xact_start, {now} from pg_stat_activity
            where datname = current_database() and backend_type = 'client backend' and xact_start is not null
              and (backend_xmin is not null or backend_xid is not null)
            order by xact_start limit 1
            """;

    PostgresScanRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public List<Hint> poll(QueueTable table, Collection<String> queues, Duration window) {
        if (!(table instanceof JobTable)) {
            return heads(table.fill(HEADS), queues, window);
        }
        List<Hint> hints = heads(USUAL_HEADS, queues, window);
        Set<String> ranked = hints.stream()
                .filter(hint -> hint.lane() != 0 && hint.isDue())
                .map(Hint::queue)
                .collect(Collectors.toSet());
        if (!ranked.isEmpty()) {
            hints.removeIf(hint -> ranked.contains(hint.queue()));
            hints.addAll(heads(table.fill(HEADS), ranked, window));
        }
        return hints;
    }

    private List<Hint> heads(String statement, Collection<String> queues, Duration window) {
        List<Hint> hints = new ArrayList<>();
        sql.forEach(
                statement,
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
                Sql.texts(queues),
                -window.toMillis(),
                -window.toMillis());
        return hints;
    }

    @Override
    public Set<String> jobQueues(Collection<JobStatus> statuses) {
        return statuses.stream()
                .map(status -> status == JobStatus.READY ? READY_QUEUES : RESTING_QUEUES)
                .distinct()
                .flatMap(statement -> sql.strings(statement).stream())
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<Duration> oldestTransaction() {
        return sql.first(OLDEST_TRANSACTION, row -> Duration.between(row.time(1), row.time(2)));
    }
}
