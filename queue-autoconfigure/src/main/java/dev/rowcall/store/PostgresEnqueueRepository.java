package dev.rowcall.store;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.jdbc.Sql;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Inserts any number of jobs in one statement. Only a job with a unique key, whose holder's id is wanted, takes a function call. */
final class PostgresEnqueueRepository extends EnqueueRepository {

    private static final String ONE = """
            insert into {rowcall_job} (enqueued_at, status_date, queue, priority, headers, enqueued_by, trace, group_id, run_at, payload)
            values ({now}, {now}, ?, ?, ?, ?, ?, ?::bigint, coalesce(?::timestamptz, {now + ? ms}), ?)
            returning array[id], run_at, {now}, %s
            """;

    private static final String ONE_QUIETLY = ONE.formatted("false");

    /**
     * Transactions that notify commit one at a time. The advisory lock lets only one of Rowcall's do so, and keeps none waiting.
     * A full notification queue would fail the commit.
     */
    private static final String ONE_ANNOUNCED = ONE.formatted("""
            case when pg_notification_queue_usage() < 0.5 and pg_try_advisory_xact_lock(1919907683, 1) then pg_notify('rowcall',
                concat(?::text, chr(10), concat_ws(' ', queue, priority, (extract(epoch from run_at) * 1000000)::bigint, id, 0)))::text = ''
            end""");

    private static final String ALIKE = """
            with inserted as (
                insert into {rowcall_job} (enqueued_at, status_date, queue, priority, headers, enqueued_by, trace, group_id, run_at, payload)
                select {now}, {now}, ?, ?, ?, ?, ?, ?::bigint, coalesce(?::timestamptz, {now + ? ms}), unnest(?::text[])
                returning id, run_at
            )
            select array_agg(id), min(run_at), {now}, false from inserted
            """;
    private static final String GIVEN = """
            unnest(?::text[], ?::text[], ?::int[], ?::timestamptz[], ?::bigint[], ?::text[], ?::text[], ?::text[],
                   ?::text[], ?::bigint[], ?::bigint[], ?::text[], ?::int[], ?::bigint[])
                with ordinality g (payload, headers, priority, run_at, delay, status, unique_key, scope, order_key, turn, group_id,
                                   partition_key, partition_priority, expiry_ms, place)
            """;

    private static final String UNLESS_HELD = """
            insert into {rowcall_job} (queue, enqueued_by, trace, payload, headers, priority, run_at, status, unique_key, unique_scope,
                                       order_key, order_turn, group_id, partition_key, partition_priority, expiry_ms, enqueued_at, status_date)
            select ?, ?, ?, payload, headers, priority, coalesce(run_at, {now} + delay * interval '1 millisecond'), status, unique_key, scope,
                   order_key, turn, group_id, partition_key, partition_priority, expiry_ms, {now}, {now}
            from %s order by place
            on conflict (held_unique_key, queue) where held_unique_key is not null do nothing
            returning id, priority, run_at, {now}
            """.formatted(GIVEN);

    private static final String OR_HOLDERS = """
            select job.id, job.priority, job.run_at, {now}
            from (values (?::text, ?::text, ?::text)) origin (queue, node, trace) cross join %s
            cross join lateral {rowcall_insert_job_in}(?::regnamespace, origin.queue, origin.node, g.payload, g.headers, g.priority,
                coalesce(g.run_at, {now} + g.delay * interval '1 millisecond'),
                g.status, g.unique_key, g.scope, g.order_key, g.turn, g.group_id, origin.trace, g.partition_key, g.partition_priority, g.expiry_ms, {now}) job
            order by g.place
            """.formatted(GIVEN);
    private static final String TURNS = """
            insert into {rowcall_order_key} as k (order_key, queue, last_turn)
            select key, ?, count from unnest(?::text[], ?::int[]) given (key, count)
            on conflict (order_key, queue) do update set last_turn = k.last_turn + excluded.last_turn
            returning order_key, last_turn
            """;

    PostgresEnqueueRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public Inserted insert(String queue, Origin origin, List<NewJob> jobs) {
        NewJob first = jobs.get(0);
        boolean alike = first.isPlain()
                && first.options().partition().isEmpty()
                && jobs.stream()
                        .allMatch(job ->
                                job.options().equals(first.options()) && Objects.equals(job.group(), first.group()));
        if (alike) {
            return insertAlike(queue, origin, jobs);
        }
        return new Inserted(
                jobs.stream().allMatch(job -> job.uniqueKey() == null)
                        ? insertUnlessHeld(queue, origin, jobs)
                        : insertVaried(
                                OR_HOLDERS, queue, origin, jobs, sql.schema().quoted()));
    }

    @Override
    public List<Hint> insertUnlessHeld(String queue, Origin origin, List<NewJob> jobs) {
        return insertVaried(UNLESS_HELD, queue, origin, jobs);
    }

    @Override
    public Map<String, Long> drawTurns(String queue, SortedMap<String, Integer> counts) {
        return sql.counts(
                TURNS, queue, Sql.texts(counts.keySet()), counts.values().toArray(Integer[]::new));
    }

    private Inserted insertAlike(String queue, Origin origin, List<NewJob> jobs) {
        NewJob first = jobs.get(0);
        JobOptions options = first.options();
        boolean one = jobs.size() == 1;
        Optional<String> sender =
                one && options.runAt().isEmpty() && options.delay().isZero()
                        ? origin.sender().get()
                        : Optional.empty();
        Stream<@Nullable Object> arguments = Stream.of(
                queue,
                options.priority(),
                first.headers(),
                origin.node(),
                origin.trace(),
                first.group(),
                options.runAt().orElse(null),
                options.delay().toMillis(),
                one ? first.payload() : column(jobs, NewJob::payload));
        return sql.first(
                        sender.isPresent() ? ONE_ANNOUNCED : one ? ONE_QUIETLY : ALIKE,
                        row -> {
                            Long[] ids = row.numbers(1);
                            // Ids rise in the order of the payloads.
                            Arrays.sort(ids);
                            Hint hint =
                                    Hint.at(queue, options.priority(), new Position(row.time(2), ids[0]), row.time(3));
                            return new Inserted(List.of(ids), List.of(hint), row.flag(4));
                        },
                        Stream.concat(arguments, sender.stream()).toArray())
                .orElseThrow();
    }

    private List<Hint> insertVaried(String statement, String queue, Origin origin, List<NewJob> jobs, Object... more) {
        Stream<@Nullable Object> arguments = Stream.of(
                queue,
                origin.node(),
                origin.trace(),
                column(jobs, NewJob::payload),
                column(jobs, NewJob::headers),
                column(jobs, NewJob::lane),
                column(jobs, job -> job.options().runAt().orElse(null)),
                column(jobs, job -> job.options().delay().toMillis()),
                column(jobs, NewJob::status),
                column(jobs, NewJob::uniqueKey),
                column(jobs, NewJob::uniqueScope),
                column(jobs, NewJob::orderKey),
                column(jobs, NewJob::turn),
                column(jobs, NewJob::group),
                column(jobs, NewJob::partition),
                column(jobs, NewJob::partitionPriority),
                column(jobs, NewJob::expiryMillis));
        return sql.query(
                statement,
                row -> Hint.at(queue, row.number(2), new Position(row.time(3), row.number(1)), row.time(4)),
                Stream.concat(arguments, Stream.of(more)).toArray());
    }

    private static Object column(List<NewJob> jobs, Function<NewJob, @Nullable Object> value) {
        return jobs.stream()
                .map(value)
                .map(each -> Objects.toString(each, null))
                .toArray(String[]::new);
    }
}
