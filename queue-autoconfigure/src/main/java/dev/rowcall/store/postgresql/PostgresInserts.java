package dev.rowcall.store.postgresql;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Set-based inserts, which take their rows as arrays and so are one statement whatever their number. */
final class PostgresInserts {

    /** An interval of milliseconds alone, unlike one of days, does not follow the session's daylight saving time. */
    static final String NOW_PLUS_MILLIS = "statement_timestamp() + ? * interval '1 millisecond'";

    private static final String JOB_COLUMNS = " (queue, priority, headers, enqueued_by, run_at, payload) ";
    private static final String SHARED_VALUES = "?, ?, ?, ?, coalesce(?::timestamptz, " + NOW_PLUS_MILLIS + ")";

    private static final String ONE_JOB =
            JOB_COLUMNS + "values (" + SHARED_VALUES + ", ?) returning array[id], run_at, enqueued_at";

    private static final String MANY_JOBS = """
            with inserted as (
                insert into %s %s select %s, unnest(?::text[]) returning id, run_at
            )
            select array_agg(id), min(run_at), statement_timestamp() from inserted
            """;

    private static final String NEWSLETTER = """
            insert into %s (newsletter_content, newsletter_subject, newsletter_from, newsletter_status)
            values (?, ?, ?, 'DRAFT') on conflict (newsletter_id) do nothing returning newsletter_id
            """;

    private static final String STEP_PAST_PICKED_IDS = """
            select setval(name, greatest(nextval(name), (select max(newsletter_id) from %s)))
            from pg_get_serial_sequence(?, 'newsletter_id') name
            """;

    private static final String RECIPIENTS = """
            insert into %s (newsletter_id, newsletter_recipient_email, newsletter_recipient_name)
            select ?, email, name from unnest(?::text[], ?::text[]) given (email, name)
            on conflict do nothing returning newsletter_recipient_email
            """;

    private PostgresInserts() {}

    static Dialect.InsertedJobs jobs(Tx tx, Dialect.NewJobs jobs) {
        JobOptions options = jobs.options();
        boolean one = jobs.payloads().size() == 1;
        String table = tx.table("rowcall_job");
        return tx.query(
                        one ? "insert into " + table + ONE_JOB : MANY_JOBS.formatted(table, JOB_COLUMNS, SHARED_VALUES),
                        row -> {
                            Long[] ids = (Long[]) row.getArray(1).getArray();
                            // Ids rise in the order of the payloads.
                            Arrays.sort(ids);
                            Instant runAt = Tx.instant(row, 2);
                            Duration dueIn = Duration.between(Tx.instant(row, 3), runAt);
                            return new Dialect.InsertedJobs(
                                    List.of(ids),
                                    new Hint(jobs.queue(), options.priority(), new Position(runAt, ids[0]), dueIn));
                        },
                        jobs.queue(),
                        options.priority(),
                        jobs.headers(),
                        jobs.node(),
                        options.runAt().orElse(null),
                        options.delay().toMillis(),
                        one ? jobs.payloads().get(0) : jobs.payloads().toArray(String[]::new))
                .get(0);
    }

    static long newsletter(Tx tx, String content, @Nullable String subject, @Nullable String from) {
        String table = tx.table("newsletter");
        while (true) {
            List<Long> id = tx.query(NEWSLETTER.formatted(table), row -> row.getLong(1), content, subject, from);
            if (!id.isEmpty()) {
                return id.get(0);
            }
            tx.forEach(STEP_PAST_PICKED_IDS.formatted(table), row -> {}, table);
        }
    }

    static Set<String> recipients(Tx tx, long newsletterId, List<Dialect.NewRecipient> recipients) {
        return new HashSet<>(tx.query(
                RECIPIENTS.formatted(tx.table("newsletter_recipient")),
                row -> row.getString(1),
                newsletterId,
                recipients.stream().map(Dialect.NewRecipient::email).toArray(String[]::new),
                recipients.stream().map(Dialect.NewRecipient::name).toArray(String[]::new)));
    }
}
