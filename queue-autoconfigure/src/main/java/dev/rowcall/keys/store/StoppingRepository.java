package dev.rowcall.keys.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The jobs that were cancelled and have not ended yet, by the unique keys that they have given up. */
public final class StoppingRepository extends Repository {

    private static final String UNFINISHED = "concat(j.status, '') in ('WAITING', 'READY', 'PROCESSING')";
    private static final String HOLDING =
            "select j.id, j.unique_key from {rowcall_job j by id} where j.id {in ?} and j.unique_scope = 'UNFINISHED' and "
                    + UNFINISHED;
    private static final String WITH_KEYS = """
            select s.job_id, s.unique_key, s.asked_at, {now} from {rowcall_stopping s by of_key} where s.unique_key {in ?}
              and (select 1 from {rowcall_job} j where j.id = s.job_id and concat(j.queue, '') = ? and j.key_released and %s) is not null
            """.formatted(UNFINISHED);

    /** A job, and for how long it has been stopping. */
    public record Stopping(long id, String key, Duration time) {}

    public StoppingRepository(Transaction tx) {
        super(tx);
    }

    /** For jobs that this transaction has cancelled. The next holders of their keys wait for those that have not ended. */
    public void add(List<Long> cancelled) {
        Map<Long, String> keys = new TreeMap<>();
        sql.forEach(HOLDING, row -> keys.put(row.number(1), row.text(2)), Sql.ids(cancelled));
        keys.forEach(this::add);
    }

    /** A job that was cancelled once before has its row already. */
    private void add(long job, String key) {
        sql.insertIfAbsent(
                "insert into {rowcall_stopping} (job_id, unique_key, asked_at) values (?, ?, {now}) {if absent}",
                job,
                key);
    }

    public List<Stopping> withKeys(String queue, Collection<String> keys) {
        return sql.query(
                WITH_KEYS,
                row -> new Stopping(row.number(1), row.text(2), Duration.between(row.time(3), row.time(4))),
                Sql.texts(keys),
                queue);
    }
}
