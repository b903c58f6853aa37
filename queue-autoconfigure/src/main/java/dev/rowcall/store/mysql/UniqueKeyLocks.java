package dev.rowcall.store.mysql;

import dev.rowcall.engine.Position;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.ValueRows;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;

/**
 * Decides who holds a unique key. A unique index on the job table cannot: its check locks gaps, which would hold up claims and other
 * enqueues until the application commits. So a key has a row in {@code rowcall_unique_key} that names its latest job, and an enqueue
 * locks that row only to put a new job there. The engine never needs it.
 */
final class UniqueKeyLocks {

    private static final Logger log = LoggerFactory.getLogger(UniqueKeyLocks.class);
    private static final int KEYS_PER_STATEMENT = 1_000;

    private static final String LATEST_JOBS =
            "select job_id from {rowcall_unique_key} force index (primary) where unique_key {in ?} and queue = ?";
    private static final String SAVE =
            "insert into {rowcall_unique_key} (unique_key, queue, job_id) values {rows ?} on duplicate key update job_id = ";

    private static final String JOBS = """
            select id, queue, unique_key, priority, run_at, held_unique_key is not null, unique_scope = 'UNSTARTED',
                   exists (select 1 from {rowcall_passed_over} p where p.job_id = j.id and p.run_at = j.run_at)
            from {rowcall_job j by id} where id {in ?}
            """;

    private static final String STILL_HOLDING =
            "select id from {rowcall_job by id} where id {in ?} and held_unique_key is not null lock in share mode";

    private static final String FREE = """
            select k.id from {rowcall_unique_key} k left join {rowcall_job} j on j.id = k.job_id
            where j.held_unique_key is null\s""";

    /** A job that was given a key, and whether it holds that still. */
    record Holder(
            String queue,
            @Nullable String key,
            long priority,
            Position position,
            boolean holds,
            boolean untilStarted,
            boolean passedOver) {}

    private final Sql sql;
    private final DedicatedConnection aside;

    UniqueKeyLocks(Sql sql, DedicatedConnection aside) {
        this.sql = sql;
        this.aside = aside;
    }

    /** Returns the holders by their keys. The other keys are locked, in the order given, for {@link #give}. */
    Map<String, Holder> holdersOrLock(String queue, List<String> keys) {
        Map<String, Holder> holders = new HashMap<>();
        for (int from = 0; from < keys.size(); from += KEYS_PER_STATEMENT) {
            List<String> some = keys.subList(from, Math.min(keys.size(), from + KEYS_PER_STATEMENT));
            holders.putAll(holdersAmong(queue, sql.numbers(LATEST_JOBS, Sql.texts(some), queue)));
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
        Holder job = read(sql, List.of(id)).get(id);
        String key = job == null ? null : job.key();
        if (job != null && key != null) {
            if (!holdersOrLock(job.queue(), List.of(key)).isEmpty()) {
                throw new DuplicateKeyException("Another job holds the key of job " + id);
            }
            give(job.queue(), Map.of(key, id));
        }
    }

    /** It locks first and looks again, since a job may have been committed in between. Returns whether there may be more. */
    boolean forgetFree() {
        List<Long> free = sql.numbers(FREE + "limit ?", KEYS_PER_STATEMENT);
        if (free.isEmpty()) {
            return false;
        }
        List<Long> locked =
                sql.numbers("select id from {rowcall_unique_key by id} where id {in ?} {skip locked}", Sql.ids(free));
        List<Long> stillFree = sql.numbers(FREE + "and k.id {in ?}", Sql.ids(locked));
        return sql.update("{delete from rowcall_unique_key by id} where id {in ?}", Sql.ids(stillFree)) > 0
                && free.size() == KEYS_PER_STATEMENT;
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
        Map<Long, Holder> committed = sql.isOwn() ? seen : readCommitted(ids);
        Map<Long, Holder> jobs = new HashMap<>(seen);
        jobs.putAll(committed);
        List<Long> toLock = jobs.keySet().stream()
                .filter(id -> needsLock(seen.get(id), committed.get(id)))
                .toList();
        Set<Long> holding = toLock.isEmpty() ? Set.of() : Set.copyOf(sql.numbers(STILL_HOLDING, Sql.ids(toLock)));
        Map<String, Holder> holders = new HashMap<>();
        jobs.forEach((id, job) -> {
            // After a TRUNCATE, the id may be another job's.
            if (job.queue().equals(queue)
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

    /** The server closes a connection that has lain idle, which only its next use finds out. */
    private Map<Long, Holder> readCommitted(List<Long> ids) {
        try {
            return aside.inTransaction(tx -> read(tx.sql(), ids));
        } catch (DataAccessException closed) {
            log.debug("Rowcall opens its connection for unique keys again", closed);
            return aside.inTransaction(tx -> read(tx.sql(), ids));
        }
    }

    private static Map<Long, Holder> read(Sql on, List<Long> ids) {
        Map<Long, Holder> jobs = new HashMap<>();
        on.forEach(
                JOBS,
                row -> jobs.put(
                        row.number(1),
                        new Holder(
                                row.text(2),
                                row.textOrNull(3),
                                row.number(4),
                                new Position(row.time(5), row.number(1)),
                                row.flag(6),
                                row.flag(7),
                                row.flag(8))),
                Sql.ids(ids));
        return jobs;
    }

    private void save(String update, String queue, Collection<String> keys, Function<String, @Nullable Long> jobs) {
        ValueRows.of(keys, key -> new Object[] {key, queue, jobs.apply(key)})
                .forEach(rows -> sql.update(SAVE + update, rows));
    }
}
