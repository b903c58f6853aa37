package dev.rowcall.keys.store;

import dev.rowcall.UniqueScope;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.store.DebounceKeys;
import dev.rowcall.job.store.EnqueueRepository;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Errors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;

/**
 * Inserts jobs that have a unique key, and draws turns. The portable way takes a row at a time, and needs a database on which a failed
 * statement leaves its transaction usable.
 */
public class UniqueJobRepository extends Repository {

    /** Whether the job {@code j} holds its unique key. */
    static final String HOLDS =
            "concat(j.status, '') in ('WAITING', 'READY', 'PROCESSING') and not j.key_released and (j.unique_scope = 'UNFINISHED' or j.claimed_at is null)";

    /**
     * Whether the mark {@code p} in {@code rowcall_passed_over} holds for the job {@code j}. A request that was under way may have moved a
     * debounced job's time since. If it then took requests again, it could run with a later payload before the job after it.
     */
    static final String MARK_HOLDS =
            "p.job_id = j.id and (p.run_at = j.run_at or j.unique_key like '" + DebounceKeys.PREFIX + "%')";

    public static final FeatureTables TABLES = new FeatureTables(
            List.of("rowcall_stopping by id", "rowcall_passed_over by id"),
            List.of("rowcall_order_key"),
            List.of(),
            List.of("j.turn is null or concat(j.status, '') <> 'FAILED'"));

    private static final int MOST_TRIES = 100;

    /** H2's states for a row that another transaction has kept for longer than the lock timeout. */
    private static final Pattern STILL_LOCKED = Pattern.compile("HYT00|90131");

    private static final String PASSED_OVER = """
            select j.id from {rowcall_job} j join {rowcall_passed_over} p on %s
            where j.held_key = ? and j.queue = ?
            """.formatted(MARK_HOLDS);

    private static final String LOCK_UNSTARTED =
            "update {rowcall_job} set attempts = attempts where held_key = ? and queue = ? and unique_scope = 'UNSTARTED'";

    private static final String HOLDER =
            "select queue, priority, run_at, id, {now}, partition_key from {rowcall_job} where held_key = ? and queue = ? and unique_scope = ?";

    private static final String DEBOUNCE = """
            update {rowcall_job by id} set payload = ?, headers = ?, trace = ?, run_at = least({now + ? ms}, {enqueued_at + ? ms})
            where id = ?
            """;

    protected UniqueJobRepository(Transaction tx) {
        super(tx);
    }

    public static UniqueJobRepository of(Transaction tx) {
        return switch (tx.database().dialect().family()) {
            case POSTGRESQL -> new PostgresUniqueJobRepository(tx);
            case MYSQL -> new MySqlUniqueJobRepository(tx);
            case STANDARD -> new UniqueJobRepository(tx);
        };
    }

    /** Inserts jobs with different keys, in order. Returns the place of each, or of the job that holds its key. */
    public List<Hint> insert(String queue, EnqueueRepository.Origin origin, List<NewJob> jobs) {
        return jobs.stream()
                .map(given -> {
                    NewJob job = pastPassedOver(queue, given);
                    String key = Objects.requireNonNull(job.uniqueKey());
                    return untilSettled(
                            key,
                            () -> holder(queue, key)
                                    .orElseGet(() -> EnqueueRepository.of(tx)
                                            .insert(queue, origin, List.of(job))
                                            .hints()
                                            .get(0)));
                })
                .toList();
    }

    /** Follows {@link #insert}, which has locked the holders. Gives each debounced job what its request has. */
    public final void debounce(EnqueueRepository.Origin origin, List<NewJob> requests, List<Long> ids) {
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

    public final Optional<Long> findHolder(String queue, String key) {
        return sql.first(
                "select id from {rowcall_job j by by_unique_key} where unique_key = ? and concat(queue, '') = ? and "
                        + HOLDS + " limit 1",
                row -> row.number(1),
                key,
                queue);
    }

    /** Comes before an ended job is revived. It may throw {@link DuplicateKeyException}, where no unique index will. */
    public void takeUniqueKeyAgain(long job) {}

    /** Deletes from the next page of what is kept for unique keys what no job holds. Returns where it ended, or 0 after the last page. */
    public long forgetFreeKeys(long after) {
        return 0;
    }

    /** The same for one key. */
    public void forgetIfFree(String queue, String key) {}

    /** For jobs that have been moved. It may throw {@link DuplicateKeyException}, where no unique index has. */
    public void followMove(String from, String to) {}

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

    /** For a request that came after the turn of the job which holds its key. {@code rowcall_store_job} does the same. */
    static NewJob after(NewJob job, long holder) {
        return job.with(job.options()
                .withUniqueKey(
                        job.options().debounce().isPresent() ? DebounceKeys.after(holder) : keyAfter(holder),
                        UniqueScope.UNSTARTED));
    }

    static String keyAfter(long holder) {
        return "rowcall:after:" + holder;
    }

    private NewJob pastPassedOver(String queue, NewJob job) {
        List<Long> holder = sql.numbers(PASSED_OVER, job.uniqueKey(), queue);
        return holder.isEmpty() ? job : pastPassedOver(queue, after(job, holder.get(0)));
    }

    /** A holder that must not have started is locked, so that it cannot start before this transaction has committed. */
    private Optional<Hint> holder(String queue, String key) {
        UniqueScope scope =
                sql.update(LOCK_UNSTARTED, key, queue) == 1 ? UniqueScope.UNSTARTED : UniqueScope.UNFINISHED;
        return sql.first(HOLDER, JobRepository::hint, key, queue, scope.name());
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
