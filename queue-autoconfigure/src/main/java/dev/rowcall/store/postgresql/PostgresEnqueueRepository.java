package dev.rowcall.store.postgresql;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.EnqueueRepository;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.jdbc.Sql;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Inserts any number of jobs in one statement: a plain one if they differ in their payloads alone, and else a call per job. */
final class PostgresEnqueueRepository extends EnqueueRepository {

    private static final String ONE = """
            insert into {rowcall_job} (queue, priority, headers, enqueued_by, trace, group_id, run_at, payload)
            values (?, ?, ?, ?, ?, ?::bigint, coalesce(?::timestamptz, {now + ? ms}), ?)
            returning array[id], run_at, {now}
            """;
    private static final String ALIKE = """
            with inserted as (
                insert into {rowcall_job} (queue, priority, headers, enqueued_by, trace, group_id, run_at, payload)
                select ?, ?, ?, ?, ?, ?::bigint, coalesce(?::timestamptz, {now + ? ms}), unnest(?::text[])
                returning id, run_at
            )
            select array_agg(id), min(run_at), {now} from inserted
            """;
    private static final String VARIED = """
            select job.id, job.priority, job.run_at, {now}
            from unnest(?::text[], ?::text[], ?::int[], ?::timestamptz[], ?::bigint[], ?::text[], ?::text[], ?::text[],
                        ?::text[], ?::bigint[], ?::bigint[])
                with ordinality g (payload, headers, priority, run_at, delay, status, unique_key, scope, order_key, turn,
                                   group_id, place)
            cross join lateral {rowcall_insert_job_in}(?::regnamespace, ?, ?, g.payload, g.headers, g.priority,
                coalesce(g.run_at, {now} + g.delay * interval '1 millisecond'),
                g.status, g.unique_key, g.scope, g.order_key, g.turn, g.group_id, ?) job
            order by g.place
            """;
    private static final String TURNS = """
            insert into {rowcall_order_key} as k (order_key, queue, last_turn)
            select key, ?, count from unnest(?::text[], ?::int[]) given (key, count)
            on conflict (order_key, queue) do update set last_turn = k.last_turn + excluded.last_turn
            returning order_key, last_turn
            """;

    PostgresEnqueueRepository(Sql sql) {
        super(sql);
    }

    @Override
    public Inserted insert(String queue, Origin origin, List<NewJob> jobs) {
        NewJob first = jobs.get(0);
        boolean alike = first.isPlain()
                && jobs.stream()
                        .allMatch(job ->
                                job.options().equals(first.options()) && Objects.equals(job.group(), first.group()));
        return alike ? insertAlike(queue, origin, jobs) : insertVaried(queue, origin, jobs);
    }

    @Override
    public Map<String, Long> drawTurns(String queue, SortedMap<String, Integer> counts) {
        Map<String, Long> last = new HashMap<>();
        sql.forEach(
                TURNS,
                row -> last.put(row.text(1), row.number(2)),
                queue,
                Sql.texts(counts.keySet()),
                counts.values().toArray(Integer[]::new));
        return last;
    }

    private Inserted insertAlike(String queue, Origin origin, List<NewJob> jobs) {
        NewJob first = jobs.get(0);
        JobOptions options = first.options();
        boolean one = jobs.size() == 1;
        return sql.first(
                        one ? ONE : ALIKE,
                        row -> {
                            Long[] ids = row.numbers(1);
                            // Ids rise in the order of the payloads.
                            Arrays.sort(ids);
                            return new Inserted(
                                    List.of(ids),
                                    List.of(Hint.at(
                                            queue,
                                            options.priority(),
                                            new Position(row.time(2), ids[0]),
                                            row.time(3))));
                        },
                        queue,
                        options.priority(),
                        first.headers(),
                        origin.node(),
                        origin.trace(),
                        first.group(),
                        options.runAt().orElse(null),
                        options.delay().toMillis(),
                        one ? first.payload() : column(jobs, NewJob::payload))
                .orElseThrow();
    }

    private Inserted insertVaried(String queue, Origin origin, List<NewJob> jobs) {
        List<Hint> hints = sql.query(
                VARIED,
                row -> Hint.at(queue, row.number(2), new Position(row.time(3), row.number(1)), row.time(4)),
                column(jobs, NewJob::payload),
                column(jobs, NewJob::headers),
                column(jobs, job -> job.options().priority()),
                column(jobs, job -> job.options().runAt().orElse(null)),
                column(jobs, job -> job.options().delay().toMillis()),
                column(jobs, NewJob::status),
                column(jobs, NewJob::uniqueKey),
                column(jobs, NewJob::uniqueScope),
                column(jobs, NewJob::orderKey),
                column(jobs, NewJob::turn),
                column(jobs, NewJob::group),
                sql.schema().quoted(),
                queue,
                origin.node(),
                origin.trace());
        return new Inserted(hints.stream().map(hint -> hint.from().id()).toList(), hints);
    }

    private static Object column(List<NewJob> jobs, Function<NewJob, @Nullable Object> value) {
        return jobs.stream()
                .map(value)
                .map(each -> Objects.toString(each, null))
                .toArray(String[]::new);
    }
}
