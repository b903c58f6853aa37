package dev.rowcall.keys.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Slices;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.ValueRows;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;

/**
 * Decides who holds a unique key. A unique index on the job table cannot: its check locks gaps, which would hold up claims and other
 * enqueues until the application commits. So a key has a row in {@code rowcall_unique_key} that names its latest job, and an enqueue
 * locks that row only to put a new job there. The engine never needs it.
 */
final class UniqueKeyLocks {

    private static final int KEYS_PER_STATEMENT = 1_000;

    private static final String LATEST_JOBS =
            "select job_id from {rowcall_unique_key} force index (primary) where unique_key {in ?} and queue = ?";
    private static final String SAVE =
            "insert into {rowcall_unique_key} (unique_key, queue, job_id) values {rows ?} on duplicate key update job_id = ";

    private static final String JOBS = """
            select queue, priority, run_at, id, {now}, partition_key, unique_key, %s, unique_scope = 'UNSTARTED',
                exists (select 1 from {rowcall_passed_over} p where %s)
            from {rowcall_job j by id} where id {in ?}
            """.formatted(UniqueJobRepository.HOLDS, UniqueJobRepository.MARK_HOLDS);

    private static final String STILL_HOLDING = "select id from {rowcall_job j by id} where id {in ?} and "
            + UniqueJobRepository.HOLDS + " lock in share mode";

    private static final String FREE = """
            select k.id from {rowcall_unique_key k by id} left join {rowcall_job} j on j.id = k.job_id and %s where j.id is null and k.id {in ?}
            """.formatted(UniqueJobRepository.HOLDS);

    private static final String FOLLOW_MOVE =
            "update {rowcall_unique_key} k join {rowcall_job} j on j.id = k.job_id set k.queue = j.queue where k.queue = ? and j.queue = ? and "
                    + UniqueJobRepository.HOLDS;

    /** A job that was given a key, and whether it holds that still. */
    record Holder(Hint place, @Nullable String key, boolean holds, boolean untilStarted, boolean passedOver) {}

    private final Sql sql;

    UniqueKeyLocks(Sql sql) {
        this.sql = sql;
    }

    /**
     * Returns the holders by their keys. The other keys are locked, in the order given, for {@link #give}.
     *
     * @param toChange keys that are locked in any case, since two who shared the lock on a holder could not both update it
     */
    Map<String, Holder> holdersOrLock(String queue, List<String> keys, Set<String> toChange) {
        Map<String, Holder> holders = new HashMap<>();
        for (List<String> some : Slices.of(keys, KEYS_PER_STATEMENT)) {
            List<String> shared =
                    some.stream().filter(key -> !toChange.contains(key)).toList();
            holders.putAll(holdersAmong(queue, sql.numbers(LATEST_JOBS, Sql.texts(shared), queue)));
            List<String> free =
                    some.stream().filter(key -> !holders.containsKey(key)).toList();
            if (!free.isEmpty()) {
                save("job_id", queue, free, key -> 0L);
                holders.putAll(holdersAmong(queue, sql.numbers(LATEST_JOBS + " for update", Sql.texts(free), queue)));
            }
        }
        return holders;
    }

    void give(String queue, Map<String, Long> jobs) {
        save("values(job_id)", queue, jobs.keySet(), jobs::get);
    }

    /** Throws {@link DuplicateKeyException} if another job holds the key of this one. */
    void takeAgain(long id) {
        Holder job = sql.latest()
                .first(JOBS, UniqueKeyLocks::holder, Sql.ids(List.of(id)))
                .orElse(null);
        String key = job == null ? null : job.key();
        if (job != null && key != null) {
            if (!holdersOrLock(job.place().queue(), List.of(key), Set.of()).isEmpty()) {
                throw new DuplicateKeyException("Another job holds the key of job " + id);
            }
            give(job.place().queue(), Map.of(key, id));
        }
    }

    long forgetFree(long after) {
        List<Long> page = sql.numbers(
                "select id from {rowcall_unique_key by id} where id > ? order by id limit ?",
                after,
                KEYS_PER_STATEMENT);
        forgetIfFree(page);
        return page.size() < KEYS_PER_STATEMENT ? 0 : page.get(page.size() - 1);
    }

    /** It locks first and looks again, since a job may have been committed in between. */
    void forgetIfFree(List<Long> keys) {
        List<Long> free = keys.isEmpty() ? keys : sql.numbers(FREE, Sql.ids(keys));
        if (!free.isEmpty()) {
            List<Long> locked = sql.numbers(
                    "select id from {rowcall_unique_key by id} where id {in ?} {skip locked}", Sql.ids(free));
            sql.update(
                    "{delete from rowcall_unique_key by id} where id {in ?}",
                    Sql.ids(sql.numbers(FREE, Sql.ids(locked))));
        }
    }

    void followMove(String from, String to) {
        Slices.of(sql.numbers("select id from {rowcall_unique_key} where queue = ?", to), KEYS_PER_STATEMENT)
                .forEach(this::forgetIfFree);
        sql.update(FOLLOW_MOVE, from, to);
    }

    /**
     * The application's snapshot may be old, and a lock on a job would keep claims off it. So another connection is asked as well, and a
     * job is locked only if the two disagree, or if it must not start before this transaction has committed.
     */
    private Map<String, Holder> holdersAmong(String queue, List<Long> latest) {
        List<Long> ids = latest.stream().filter(id -> id != 0).toList();
        if (ids.isEmpty()) {
            return Map.of();
        }
        Map<Long, Holder> seen = read(sql, ids);
        Map<Long, Holder> committed =
                sql.latest().committed(on -> read(on, ids)).orElse(seen);
        Map<Long, Holder> jobs = new HashMap<>(seen);
        jobs.putAll(committed);
        List<Long> toLock = jobs.keySet().stream()
                .filter(id -> needsLock(seen.get(id), committed.get(id)))
                .toList();
        Set<Long> holding = toLock.isEmpty() ? Set.of() : Set.copyOf(sql.numbers(STILL_HOLDING, Sql.ids(toLock)));
        Map<String, Holder> holders = new HashMap<>();
        jobs.forEach((id, job) -> {
            // After a TRUNCATE, the id may be another job's.
            if (job.place().queue().equals(queue)
                    && job.key() != null
                    && (toLock.contains(id) ? holding.contains(id) : job.holds())) {
                holders.put(job.key(), job);
            }
        });
        return holders;
    }

    private static boolean needsLock(@Nullable Holder seen, @Nullable Holder committed) {
        if (committed == null || !committed.holds()) {
            return seen != null && seen.holds();
        }
        return (seen != null && !seen.holds()) || (committed.untilStarted() && !committed.passedOver());
    }

    private static Map<Long, Holder> read(Sql on, List<Long> ids) {
        return on.query(JOBS, UniqueKeyLocks::holder, Sql.ids(ids)).stream()
                .collect(Collectors.toMap(job -> job.place().from().id(), job -> job));
    }

    private static Holder holder(ResultRow row) throws SQLException {
        return new Holder(JobRepository.hint(row), row.textOrNull(7), row.flag(8), row.flag(9), row.flag(10));
    }

    private void save(String update, String queue, Collection<String> keys, Function<String, @Nullable Long> jobs) {
        ValueRows.of(keys, key -> new Object[] {key, queue, jobs.apply(key)})
                .forEach(rows -> sql.update(SAVE + update, rows));
    }
}
