package dev.rowcall.store.postgresql;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.Inserts;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Inserts jobs in one statement: a plain one if they differ in their payloads alone, and else a call per job. */
final class PostgresJobInserts {

    /** An interval of milliseconds alone, unlike one of days, does not follow the session's daylight saving time. */
    static final String NOW_PLUS_MILLIS = "statement_timestamp() + ? * interval '1 millisecond'";

    private static final String COLUMNS = " (queue, priority, headers, enqueued_by, trace, group_id, run_at, payload) ";
    private static final String SHARED = "?, ?, ?, ?, ?, ?::bigint, coalesce(?::timestamptz, " + NOW_PLUS_MILLIS + ")";
    private static final String ONE = COLUMNS + "values (" + SHARED + ", ?) returning array[id], run_at, enqueued_at";
    private static final String ALIKE = """
            with inserted as (
                insert into %s %s select %s, unnest(?::text[]) returning id, run_at
            )
            select array_agg(id), min(run_at), statement_timestamp() from inserted
            """;
    private static final String VARIED = """
            select job.id, job.priority, job.run_at, statement_timestamp()
            from unnest(?::text[], ?::text[], ?::int[], ?::timestamptz[], ?::bigint[], ?::text[],
                        ?::text[], ?::text[], ?::text[], ?::bigint[], ?::bigint[]) with ordinality
                 g (payload, headers, priority, run_at, delay, status, unique_key, scope, order_key, turn, group_id, place)
            cross join lateral %s(?::regnamespace, ?, ?, g.payload, g.headers, g.priority,
                 coalesce(g.run_at, statement_timestamp() + g.delay * interval '1 millisecond'),
                 g.status, g.unique_key, g.scope, g.order_key, g.turn, g.group_id, ?) job
            order by g.place
            """;

    private PostgresJobInserts() {}

    static Inserts.Inserted insert(Tx tx, String queue, Inserts.Origin origin, List<NewJob> jobs) {
        NewJob first = jobs.get(0);
        boolean alike = first.isPlain()
                && jobs.stream()
                        .allMatch(job ->
                                job.options().equals(first.options()) && Objects.equals(job.group(), first.group()));
        return alike ? alike(tx, queue, origin, jobs) : varied(tx, queue, origin, jobs);
    }

    private static Inserts.Inserted alike(Tx tx, String queue, Inserts.Origin origin, List<NewJob> jobs) {
        NewJob first = jobs.get(0);
        JobOptions options = first.options();
        boolean one = jobs.size() == 1;
        String table = tx.table("rowcall_job");
        return tx.first(
                        one ? "insert into " + table + ONE : ALIKE.formatted(table, COLUMNS, SHARED),
                        row -> {
                            Long[] ids = (Long[]) row.getArray(1).getArray();
                            // Ids rise in the order of the payloads.
                            Arrays.sort(ids);
                            return new Inserts.Inserted(
                                    List.of(ids), List.of(hint(queue, options.priority(), ids[0], row, 2)));
                        },
                        queue,
                        options.priority(),
                        first.headers(),
                        origin.node(),
                        origin.trace(),
                        first.group(),
                        options.runAt().orElse(null),
                        options.delay().toMillis(),
                        one
                                ? first.payload()
                                : jobs.stream().map(NewJob::payload).toArray(String[]::new))
                .orElseThrow();
    }

    private static Inserts.Inserted varied(Tx tx, String queue, Inserts.Origin origin, List<NewJob> jobs) {
        Inserts.Inserted inserted = new Inserts.Inserted(new ArrayList<>(), new ArrayList<>());
        tx.forEach(
                VARIED.formatted(tx.table("rowcall_insert_job_in")),
                row -> {
                    inserted.ids().add(row.getLong(1));
                    inserted.hints().add(hint(queue, row.getInt(2), row.getLong(1), row, 3));
                },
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
                tx.schema().quoted(),
                queue,
                origin.node(),
                origin.trace());
        return inserted;
    }

    private static @Nullable String[] column(List<NewJob> jobs, Function<NewJob, @Nullable Object> value) {
        return jobs.stream()
                .map(value)
                .map(each -> Objects.toString(each, null))
                .toArray(String[]::new);
    }

    /** The run time is in the given column, and the database's time in the next. */
    private static Hint hint(String queue, int priority, long id, ResultSet row, int column) throws SQLException {
        Instant runAt = Tx.instant(row, column);
        return new Hint(queue, priority, new Position(runAt, id), Duration.between(Tx.instant(row, column + 1), runAt));
    }
}
