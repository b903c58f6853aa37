package dev.rowcall.store;

import dev.rowcall.UniqueScope;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.engine.port.Position;
import dev.rowcall.task.Errors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;

/** Inserts jobs. The portable way takes a row at a time, and needs a database on which a failed statement leaves its transaction usable. */
public class EnqueueRepository extends Repository {

    private static final int MOST_TRIES = 100;

    /** H2's states for a row that another transaction has kept for longer than the lock timeout. */
    private static final Pattern STILL_LOCKED = Pattern.compile("HYT00|90131");

    private static final String INSERT = """
            insert into {rowcall_job} (queue, enqueued_by, payload, headers, priority, run_at, status, unique_key, unique_scope,
                order_key, order_turn, group_id, enqueued_at, status_date, trace, partition_key, partition_priority, expiry_ms)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """;
    private static final String PASSED_OVER = """
            select j.id from {rowcall_job} j join {rowcall_passed_over} p on %s
            where j.held_unique_key = ? and j.queue = ?
            """.formatted(DebounceKeys.MARK_HOLDS);
    private static final String LOCK_UNSTARTED =
            "update {rowcall_job} set attempts = attempts where held_unique_key = ? and queue = ? and unique_scope = 'UNSTARTED'";
    private static final String HOLDER =
            "select id, priority, run_at from {rowcall_job} where held_unique_key = ? and queue = ? and unique_scope = ?";

    private static final String DEBOUNCE = """
            update {rowcall_job by id} set payload = ?, headers = ?, trace = ?, run_at = least({now + ? ms}, {enqueued_at + ? ms})
            where id = ?
            """;

    /**
     * Who enqueues, and in which trace.
     *
     * @param sender see {@link HintChannel#senderIfQuiet()}
     */
    public record Origin(String node, @Nullable String trace, Supplier<Optional<String>> sender) {}

    /**
     * The ids in the order of the jobs, and where claims may find them.
     *
     * @param announced whether the commit tells the other nodes
     */
    public record Inserted(List<Long> ids, List<Hint> hints, boolean announced) {

        /** From a hint for each job. */
        public Inserted(List<Hint> hints) {
            this(hints.stream().map(hint -> hint.from().id()).toList(), hints, false);
        }
    }

    protected EnqueueRepository(Transaction tx) {
        super(tx);
    }

    public static EnqueueRepository of(Transaction tx) {
        return switch (tx.database().dialect().family()) {
            case POSTGRESQL -> new PostgresEnqueueRepository(tx);
            case MYSQL -> new MySqlEnqueueRepository(tx);
            case STANDARD -> new EnqueueRepository(tx);
        };
    }

    /** Inserts the jobs in order. One whose unique key is held is left out, and gets the id of the holder. */
    public Inserted insert(String queue, Origin origin, List<NewJob> jobs) {
        Instant now = sql.now();
        List<Hint> hints = new ArrayList<>();
        for (NewJob given : jobs) {
            NewJob job = pastPassedOver(queue, given);
            String key = job.uniqueKey();
            hints.add(
                    key == null
                            ? insert(queue, origin, job, now)
                            : untilSettled(
                                    key,
                                    () -> holder(queue, key, now).orElseGet(() -> insert(queue, origin, job, now))));
        }
        return new Inserted(hints);
    }

    /** As {@link #insert}, for jobs whose ids nobody needs and whose keys are held until they end. Returns where claims find them. */
    public List<Hint> insertUnlessHeld(String queue, Origin origin, List<NewJob> jobs) {
        return insert(queue, origin, jobs).hints();
    }

    /** Follows {@link #insert}, which has locked the holders. Gives each debounced job what its request has. */
    public final void debounce(Origin origin, List<NewJob> requests, List<Long> ids) {
        List<Object[]> changes = new ArrayList<>();
        for (int i = 0; i < ids.size(); i++) {
            NewJob job = requests.get(i);
            Long id = ids.get(i);
            job.options()
                    .debounce()
                    .ifPresent(debounce -> changes.add(new Object[] {
                        job.payload(),
                        job.headers(),
                        origin.trace(),
                        debounce.quietTime().toMillis(),
                        debounce.longestDelay().toMillis(),
                        id
                    }));
        }
        sql.batch(DEBOUNCE, changes, values -> values);
    }

    /** Comes before an ended job is revived. It may throw {@link DuplicateKeyException}, where no unique index will. */
    public void takeUniqueKeyAgain(long job) {}

    /** Deletes from the next page of what is kept for unique keys what no job holds. Returns where it ended, or 0 after the last page. */
    public long forgetFreeKeys(long after) {
        return 0;
    }

    /** Adds so many turns to each order key, and returns its last turn. The keys are locked, in order, until the transaction ends. */
    public Map<String, Long> drawTurns(String queue, SortedMap<String, Integer> counts) {
        Map<String, Long> last = new HashMap<>();
        counts.forEach((key, count) -> last.put(key, untilSettled(key, () -> {
            if (sql.update(
                            "update {rowcall_order_key} set last_turn = last_turn + ? where order_key = ? and queue = ?",
                            count,
                            key,
                            queue)
                    == 0) {
                sql.update(
                        "insert into {rowcall_order_key} (order_key, queue, last_turn) values (?, ?, ?)",
                        key,
                        queue,
                        count);
            }
            return sql.numbers(
                            "select last_turn from {rowcall_order_key} where order_key = ? and queue = ?", key, queue)
                    .get(0);
        })));
        return last;
    }

    private Hint insert(String queue, Origin origin, NewJob job, Instant now) {
        Instant runAt = job.runAt(now);
        long id = sql.insert(
                INSERT,
                queue,
                origin.node(),
                job.payload(),
                job.headers(),
                job.lane(),
                runAt,
                job.status().name(),
                job.uniqueKey(),
                job.uniqueScope(),
                job.orderKey(),
                job.turn(),
                job.group(),
                now,
                now,
                origin.trace(),
                job.partition(),
                job.partitionPriority(),
                job.expiryMillis());
        return Hint.at(queue, job.lane(), new Position(runAt, id), now);
    }

    private NewJob pastPassedOver(String queue, NewJob job) {
        List<Long> holder = job.uniqueKey() == null ? List.of() : sql.numbers(PASSED_OVER, job.uniqueKey(), queue);
        return holder.isEmpty() ? job : pastPassedOver(queue, job.after(holder.get(0)));
    }

    /** A holder that must not have started is locked, so that it cannot start before this transaction has committed. */
    private Optional<Hint> holder(String queue, String key, Instant now) {
        UniqueScope scope =
                sql.update(LOCK_UNSTARTED, key, queue) == 1 ? UniqueScope.UNSTARTED : UniqueScope.UNFINISHED;
        return sql.first(
                HOLDER,
                row -> Hint.at(queue, row.number(2), new Position(row.time(3), row.number(1)), now),
                key,
                queue,
                scope.name());
    }

    /** Repeats a look-up and insert that another transaction got in the way of. */
    private <T> T untilSettled(String key, Supplier<T> step) {
        for (int tries = 1; ; tries++) {
            try {
                return step.get();
            } catch (DataAccessException error) {
                boolean waitsLonger = sql.isPatient() && Errors.hasSqlState(error, STILL_LOCKED);
                if (!(error instanceof DuplicateKeyException) && !waitsLonger) {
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
}
