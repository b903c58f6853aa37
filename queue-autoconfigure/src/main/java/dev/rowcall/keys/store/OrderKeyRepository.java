package dev.rowcall.keys.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.queue.ScanRepository;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds each order key's first unfinished job, and forgets keys that have none. It waits for no lock where the database can avoid that.
 *
 * <p>A statement that has ids compares {@code coalesce(turn, 0)}. Otherwise PostgreSQL may read the whole index of turns for it, by a plan from when that was empty.
 */
public final class OrderKeyRepository extends Repository {

    /** The first job in the line of a key and a queue. Someone's own SQL may have ended a job and left it its turn. */
    static final String FIRST = """
            from {rowcall_job f by in_line} where f.order_key = %s and f.queue = %s and f.turn > 0 and concat(f.status, '') not in ('DONE', 'CANCELLED')
            order by {fixed f.order_key, f.queue,} f.turn limit 1""";

    public static final String ANY = "{rowcall_order_key}";

    private static final String LINES = """
            select k.id, k.queue, k.order_key, (select case when f.status = 'WAITING' and f.wait_reason = 'ORDER_KEY' then f.id else 0 end %s)
            from {rowcall_order_key} k where\s""".formatted(FIRST.formatted("k.order_key", "k.queue"));

    private static final String BY_NAME = LINES + "k.order_key {in ?} and k.queue = ?";
    private static final String BY_ID = LINES + "k.id {in ?}";

    /** The job may have been cancelled and retried since it was found first, which put it last. */
    private static final String LOCK_IF_FIRST = """
            select j.queue, j.priority, j.run_at, j.id, {now}, j.partition_key from {rowcall_job j by id}
            where j.id {in ?} and concat(j.status, '') = 'WAITING' and j.wait_reason = 'ORDER_KEY' and coalesce(j.turn, 0) = (select f.turn %s) {skip locked}
            """.formatted(FIRST.formatted("j.order_key", "j.queue"));

    private static final String LEAVE_LINE = """
            update {rowcall_job by id} set turn = null where id {in ?} and coalesce(turn, 0) > 0 and (concat(status, '') = 'CANCELLED' or concat(status, '') = 'FAILED' and (stop_requested or key_released or 1 = ?))
            """;

    private static final String HELD = """
            select queue, count(turn) from (select queue, turn from {rowcall_job by resting} where queue {in ?} and status = 'FAILED' limit %d) failed group by queue
            """.formatted(ScanRepository.CAP);

    /**
     * The line of one key's jobs.
     *
     * @param first the id of its first job if that waits for its turn, 0 if that has its turn or a FAILED job holds the key, and null if the key has no job
     */
    public record Line(
            long id, String queue, String key, @Nullable Long first) {}

    public OrderKeyRepository(Transaction tx) {
        super(tx);
    }

    public List<Line> lines(String queue, Collection<String> keys) {
        return read(BY_NAME, Sql.texts(keys), queue);
    }

    public List<Line> linesAfter(long id, int limit) {
        return read(LINES + "k.id > ? order by k.id limit ?", id, limit);
    }

    /** In any status. */
    public boolean hasJobAfter(long job, String queue, String key) {
        return sql.latest()
                .exists(
                        "select 1 from {rowcall_job by by_order_key} where order_key = ? and id > ? and concat(queue, '') = ? limit 1",
                        key,
                        job,
                        queue);
    }

    /** Returns the places of those jobs that are still WAITING and first in their line, and that no other transaction holds. */
    public List<Hint> lockIfFirst(List<Long> jobs) {
        if (jobs.isEmpty()) {
            return List.of();
        }
        if (!sql.passesOverLockedRows()) {
            sql.update("update {rowcall_job by id} set attempts = attempts where id {in ?}", Sql.ids(jobs));
        }
        return sql.query(LOCK_IF_FIRST, JobRepository::hint, Sql.ids(jobs));
    }

    /** Returns the keys that it deleted. It locks first and looks again, since a job may have been committed in between. */
    public List<Long> forgetIfEmpty(List<Long> keys) {
        if (keys.isEmpty()) {
            return keys;
        }
        if (!sql.passesOverLockedRows()) {
            sql.update("update {rowcall_order_key by id} set last_turn = last_turn where id {in ?}", Sql.ids(keys));
        }
        List<Long> locked =
                sql.numbers("select id from {rowcall_order_key by id} where id {in ?} {skip locked}", Sql.ids(keys));
        List<Long> empty = read(BY_ID, Sql.ids(locked)).stream()
                .filter(line -> line.first() == null)
                .map(Line::id)
                .toList();
        sql.update("{delete from rowcall_order_key by id} where id {in ?}", Sql.ids(empty));
        return empty;
    }

    /** It may be a FAILED job that holds the key. */
    public Optional<Long> first(String queue, String key) {
        return sql.first("select f.id " + FIRST.formatted("?", "?"), row -> row.number(1), key, queue);
    }

    public void leaveLine(List<Long> jobs, boolean alsoIfFailed) {
        sql.update(LEAVE_LINE, Sql.ids(jobs), alsoIfFailed ? 1 : 0);
    }

    /** By queue, the keys that FAILED jobs hold. */
    public Map<String, Long> countHeld(Collection<String> queues) {
        return sql.exists("select 1 from {rowcall_order_key} limit 1") ? sql.counts(HELD, Sql.texts(queues)) : Map.of();
    }

    private List<Line> read(String statement, Object... arguments) {
        return sql.query(
                statement, row -> new Line(row.number(1), row.text(2), row.text(3), row.numberOrNull(4)), arguments);
    }
}
