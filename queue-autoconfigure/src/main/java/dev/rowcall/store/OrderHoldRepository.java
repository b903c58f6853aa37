package dev.rowcall.store;

import java.util.Map;
import java.util.Optional;

/** The FAILED jobs that hold their order keys. A row of {@code rowcall_order_hold} counts only while its job is there. */
public final class OrderHoldRepository extends Repository {

    /** The job that holds a key. It takes the expressions for the key and its queue. */
    static final String HOLDER = """
            select f.id from {rowcall_order_hold h by of_key} join {rowcall_job f by id} on f.id = h.job_id
            where h.order_key = %s and h.queue = %s and concat(f.status, '') = 'FAILED' limit 1""";

    private static final String ADD = """
            insert into {rowcall_order_hold} (job_id, order_key, queue)
            select id, order_key, queue from {rowcall_job by id} where id = ? and lease_id = ? and not cancel_requested
            """;
    private static final String COUNTS = """
            select h.queue, count(*) from {rowcall_order_hold} h
            where (select 1 from {rowcall_job} j where j.id = h.job_id) is not null group by h.queue
            """;

    public OrderHoldRepository(Transaction tx) {
        super(tx);
    }

    /** Comes before the job is made FAILED. One that was asked to stop holds nothing. */
    void addIfOwned(long job, long lease) {
        sql.update(ADD, job, lease);
    }

    /** Returns whether the job held its key. Of two transactions that try, one finds that it did. */
    public boolean remove(long job) {
        return sql.latest().delete("from {rowcall_order_hold} where job_id = ?", job);
    }

    public Optional<Long> holder(String queue, String orderKey) {
        return sql.first(HOLDER.formatted("?", "?"), row -> row.number(1), orderKey, queue);
    }

    /** By queue. */
    public Map<String, Long> counts() {
        return sql.counts(COUNTS);
    }
}
