package dev.rowcall.store.standard;

import dev.rowcall.JobOptions;
import dev.rowcall.UniqueScope;
import dev.rowcall.engine.Errors;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.Inserts;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessException;

/** Inserts a row at a time. Here a statement that fails leaves its transaction usable, so a duplicate is caught. */
final class StandardInserts implements Inserts {

    private static final Pattern DUPLICATE = Pattern.compile("23505");

    /** H2's states for a row that another transaction has kept for longer than the lock timeout. */
    private static final Pattern STILL_LOCKED = Pattern.compile("HYT00|90131");

    private static final int MOST_TRIES = 100;

    private static final String JOB = """
            insert into %s (queue, enqueued_by, payload, headers, priority, run_at, status,
                            unique_key, unique_scope, order_key, order_turn, group_id, enqueued_at, trace)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """;

    private record Stored(long id, long priority, Instant runAt) {}

    @Override
    public Inserted jobs(Tx tx, String queue, Origin origin, List<NewJob> jobs) {
        Instant now = tx.now();
        String insert = JOB.formatted(tx.table("rowcall_job"));
        List<Long> ids = new ArrayList<>();
        List<Hint> hints = new ArrayList<>();
        for (NewJob given : jobs) {
            NewJob job = pastPassedOver(tx, queue, given);
            JobOptions options = job.options();
            Instant runAt = options.runAt().orElse(now.plus(options.delay())).truncatedTo(ChronoUnit.MICROS);
            Supplier<Stored> added = () -> new Stored(
                    tx.insert(
                            insert,
                            queue,
                            origin.node(),
                            job.payload(),
                            job.headers(),
                            options.priority(),
                            runAt,
                            job.status().name(),
                            job.uniqueKey(),
                            job.uniqueScope(),
                            job.orderKey(),
                            job.turn(),
                            job.group(),
                            now,
                            origin.trace()),
                    options.priority(),
                    runAt);
            String key = job.uniqueKey();
            Stored stored = key == null
                    ? added.get()
                    : untilSettled(key, () -> holder(tx, queue, key).orElseGet(added));
            ids.add(stored.id());
            hints.add(new Hint(
                    queue,
                    stored.priority(),
                    new Position(stored.runAt(), stored.id()),
                    Duration.between(now, stored.runAt())));
        }
        return new Inserted(ids, hints);
    }

    @Override
    public Map<String, Long> turns(Tx tx, String queue, SortedMap<String, Integer> counts) {
        String table = tx.table("rowcall_order_key");
        String where = " where order_key = ? and queue = ?";
        Map<String, Long> last = new HashMap<>();
        counts.forEach((key, count) -> last.put(key, untilSettled(key, () -> {
            if (tx.update("update " + table + " set last_turn = last_turn + ?" + where, count, key, queue) == 0) {
                tx.update(
                        "insert into " + table + " (order_key, queue, last_turn) values (?, ?, ?)", key, queue, count);
            }
            return tx.first("select last_turn from " + table + where, row -> row.getLong(1), key, queue)
                    .orElseThrow();
        })));
        return last;
    }

    @Override
    public boolean ifAbsent(Tx tx, String insert, @Nullable Object... arguments) {
        return unlessDuplicate(() -> tx.update(insert, arguments)).isPresent();
    }

    @Override
    public long newsletter(Tx tx, String content, @Nullable String subject, @Nullable String from, boolean template) {
        String insert = """
                insert into %s (newsletter_content, newsletter_subject, newsletter_from, newsletter_template, newsletter_status)
                values (?, ?, ?, ?, 'DRAFT')""".formatted(tx.table("newsletter"));
        // Each try uses up an id.
        return Stream.generate(() -> unlessDuplicate(() -> tx.insert(insert, content, subject, from, template)))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow();
    }

    @Override
    public Set<String> recipients(Tx tx, long newsletterId, List<NewRecipient> recipients) {
        String insert = """
                insert into %s (newsletter_id, newsletter_recipient_email, newsletter_recipient_name, newsletter_recipient_fields)
                values (?, ?, ?, ?)""".formatted(tx.table("newsletter_recipient"));
        return recipients.stream()
                .filter(recipient ->
                        ifAbsent(tx, insert, newsletterId, recipient.email(), recipient.name(), recipient.fields()))
                .map(NewRecipient::email)
                .collect(Collectors.toSet());
    }

    private static NewJob pastPassedOver(Tx tx, String queue, NewJob job) {
        return job.uniqueKey() == null
                ? job
                : tx.first(
                                "select j.id from %s j join %s p on p.job_id = j.id and p.run_at = j.run_at where j.held_unique_key = ? and j.queue = ?"
                                        .formatted(tx.table("rowcall_job"), tx.table("rowcall_passed_over")),
                                row -> row.getLong(1),
                                job.uniqueKey(),
                                queue)
                        .map(holder -> pastPassedOver(tx, queue, job.after(holder)))
                        .orElse(job);
    }

    /** A holder that must not have started is locked, so that it cannot start before this transaction has committed. */
    private static Optional<Stored> holder(Tx tx, String queue, String key) {
        String table = tx.table("rowcall_job");
        String holds = " where held_unique_key = ? and queue = ?";
        boolean locked = tx.update(
                        "update " + table + " set attempts = attempts" + holds + " and unique_scope = 'UNSTARTED'",
                        key,
                        queue)
                == 1;
        return tx.first(
                "select id, priority, run_at from " + table + holds + " and unique_scope = ?",
                row -> new Stored(row.getLong(1), row.getLong(2), Tx.instant(row, 3)),
                key,
                queue,
                (locked ? UniqueScope.UNSTARTED : UniqueScope.UNFINISHED).name());
    }

    /** Repeats a look-up and insert that another transaction got in the way of. */
    private static <T> T untilSettled(String key, Supplier<T> step) {
        for (int tries = 1; ; tries++) {
            try {
                return step.get();
            } catch (DataAccessException error) {
                if (!Errors.hasSqlState(error, DUPLICATE) && !Errors.hasSqlState(error, STILL_LOCKED)) {
                    throw error;
                }
                if (tries == MOST_TRIES) {
                    throw new ConcurrencyFailureException(
                            "The key '" + key
                                    + "' is taken by a transaction that this one cannot see. Try again in a new transaction",
                            error);
                }
            }
        }
    }

    private static <T> Optional<T> unlessDuplicate(Supplier<T> insert) {
        try {
            return Optional.of(insert.get());
        } catch (DataAccessException error) {
            if (Errors.hasSqlState(error, DUPLICATE)) {
                return Optional.empty();
            }
            throw error;
        }
    }
}
