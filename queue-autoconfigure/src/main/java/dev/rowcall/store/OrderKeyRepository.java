package dev.rowcall.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.store.jdbc.Sql;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds each order key's first unfinished job, and forgets keys that have none. It waits for no lock where the database can avoid that. */
public final class OrderKeyRepository extends Repository {

    private static final String LINES = """
            select k.id, k.queue, k.order_key,
                (select case when j.status = 'WAITING' then j.id else 0 end from {rowcall_job j by in_line}
                 where j.held_order_key = k.order_key and j.queue = k.queue
                 order by j.held_order_key, j.queue, j.order_turn limit 1),
                   (%s)
            from {rowcall_order_key} k where\s""".formatted(OrderHoldRepository.HOLDER.formatted("k.order_key", "k.queue"));
    private static final String BY_NAME = LINES + "k.order_key {in ?} and k.queue = ?";
    private static final String BY_ID = LINES + "k.id {in ?}";

    /** The job may have been cancelled and retried since it was found first, which put it last. */
    private static final String LOCK_IF_FIRST = """
            select j.queue, j.priority, j.run_at, j.id, {now} from {rowcall_job j by id} where j.id {in ?} and concat(j.status, '') = 'WAITING' and j.order_turn = (
                select f.order_turn from {rowcall_job f by in_line} where f.held_order_key = j.order_key and f.queue = j.queue
                order by f.held_order_key, f.queue, f.order_turn limit 1)
            {skip locked}
            """;

    /**
     * The line of one key's jobs.
     *
     * @param first the id of its first job if that is WAITING, 0 if that has its turn or a FAILED job holds the key, and null if the key has no job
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

    private List<Line> read(String statement, Object... arguments) {
        return sql.query(
                statement,
                row -> new Line(
                        row.number(1),
                        row.text(2),
                        row.text(3),
                        row.numberOrNull(5) == null ? row.numberOrNull(4) : Long.valueOf(0)),
                arguments);
    }
}
