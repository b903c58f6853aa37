package dev.rowcall.job.store;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Inserts any number of jobs in one statement.  */
public final class PostgresEnqueueRepository extends EnqueueRepository {

    /** The rows for {@link #arguments}, with the columns' names and their places. */
    public static final String GIVEN = """
            (select ?::text as queue, ?::text as enqueued_by, ?::text as trace, {now} as enqueued_at, {now} as status_date,
                    coalesce(time, {now} + delay * interval '1 millisecond') as run_at, *
             from unnest(?::text[], ?::text[], ?::int[], ?::timestamptz[], ?::bigint[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[],
                         ?::bigint[], ?::bigint[], ?::text[], ?::bigint[])
                 with ordinality g (payload, headers, priority, time, delay, status, wait_reason, unique_key, unique_scope, order_key,
                                    turn, group_id, partition_key, expiry_ms, place)) given""";

    /** With what is to happen on a conflict. It returns what {@link JobRepository#hint} reads, and the unique key. */
    public static final String VARIED = INSERT + "select " + COLUMNS + " from " + GIVEN
            + " order by place %s returning queue, priority, run_at, id, enqueued_at, partition_key, unique_key";

    private static final String ALIKE = """
            insert into {rowcall_job} (enqueued_at, status_date, queue, priority, headers, enqueued_by, trace, group_id, run_at, payload)
            select {now}, {now}, ?, ?, ?, ?, ?, ?::bigint, coalesce(?::timestamptz, {now + ? ms}), %s returning %s""";

    private static final String ONE_QUIETLY = ALIKE.formatted("?", "array[id], run_at, enqueued_at, false");

    /**
     * Transactions that notify commit one at a time. The advisory lock lets only one of Rowcall's do so, and keeps none waiting. A full
     * notification queue would fail the commit.
     */
    private static final String ONE_ANNOUNCED = """
            with inserted as (%s)
            select array[id], run_at, {now}, case when pg_notification_queue_usage() < 0.5 and pg_try_advisory_xact_lock(1919907683, 1)
                then pg_notify('rowcall', concat(?::text, chr(10), concat_ws(' ', queue, priority, (extract(epoch from run_at) * 1000000)::bigint, id, 0)))::text = '' end
            from inserted""".formatted(ALIKE.formatted("?", "id, queue, priority, run_at"));

    private static final String MANY =
            "with inserted as (%s) select array_agg(id), min(run_at), {now}, false from inserted"
                    .formatted(ALIKE.formatted("unnest(?::text[])", "id, run_at"));

    PostgresEnqueueRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public Inserted insert(String queue, Origin origin, List<NewJob> jobs) {
        NewJob first = jobs.get(0);
        boolean alike = tx.chainsWrites()
                && first.isPlain()
                && first.options().partition().isEmpty()
                && jobs.stream()
                        .allMatch(job ->
                                job.options().equals(first.options()) && Objects.equals(job.group(), first.group()));
        return alike
                ? insertAlike(queue, origin, jobs)
                : new Inserted(sql.query(VARIED.formatted(""), JobRepository::hint, arguments(queue, origin, jobs)));
    }

    public static @Nullable Object[] arguments(String queue, Origin origin, List<NewJob> jobs) {
        return new @Nullable Object[] {
            queue,
            origin.node(),
            Sql.text(origin.trace()),
            column(jobs, NewJob::payload),
            column(jobs, NewJob::headers),
            column(jobs, job -> job.options().priority()),
            column(jobs, job -> job.options().runAt().orElse(null)),
            column(jobs, job -> job.options().delay().toMillis()),
            column(jobs, job -> job.place().status()),
            column(jobs, job -> job.place().reason()),
            column(jobs, NewJob::uniqueKey),
            column(jobs, NewJob::uniqueScope),
            column(jobs, NewJob::orderKey),
            column(jobs, job -> job.place().turn()),
            column(jobs, NewJob::group),
            column(jobs, job -> job.lane().partition()),
            column(jobs, NewJob::expiryMillis)
        };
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
                Sql.text(first.headers()),
                origin.node(),
                Sql.text(origin.trace()),
                Sql.text(first.group()),
                Sql.text(options.runAt().orElse(null)),
                options.delay().toMillis(),
                one ? first.payload() : column(jobs, NewJob::payload));
        return sql.first(
                        sender.isPresent() ? ONE_ANNOUNCED : one ? ONE_QUIETLY : MANY,
                        row -> {
                            Long[] ids = row.numbers(1);
                            // Ids rise in the order of the payloads.
                            Arrays.sort(ids);
                            Hint hint = Hint.at(queue, first.lane(), new Position(row.time(2), ids[0]), row.time(3));
                            return new Inserted(List.of(ids), List.of(hint), row.flag(4));
                        },
                        Stream.concat(arguments, sender.stream()).toArray())
                .orElseThrow();
    }

    private static Object column(List<NewJob> jobs, Function<NewJob, @Nullable Object> value) {
        return jobs.stream()
                .map(value)
                .map(each -> Objects.toString(each, null))
                .toArray(String[]::new);
    }
}
