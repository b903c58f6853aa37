package dev.rowcall.workflow.store;

import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The ids of the signals that jobs have been sent, in {@code rowcall_signal_id}. */
public final class SignalIdRepository extends Repository {
    /** A loop would otherwise keep them for ever. No sender repeats itself after so long. */
    private static final Duration KEPT_IN_A_LOOP = Duration.ofDays(30);

    private static final String WITH_KEY = """
            select j.id from {rowcall_job j by by_unique_key} join {rowcall_signal_id} i on i.job_id = j.id and i.job_enqueued_at = j.enqueued_at
            where j.unique_key = ? and concat(j.queue, '') = ? and i.name = ? and i.signal_id = ?
            """;

    public SignalIdRepository(Transaction tx) {
        super(tx);
    }

    /** Returns false if the job has had it. It waits for another transaction that is adding it. */
    public boolean addIfNew(long job, String name, String id) {
        return new JobRepository(tx)
                .enqueuedAt(job)
                .map(enqueuedAt -> sql.insertIfAbsent(
                        "insert into {rowcall_signal_id} (job_id, name, signal_id, job_enqueued_at, sent_at) values (?, ?, ?, ?, {now}) {if absent}",
                        job,
                        name,
                        id,
                        enqueuedAt))
                .orElse(true);
    }

    public void remove(long job, String name, String id) {
        sql.latest().delete("from {rowcall_signal_id} where job_id = ? and name = ? and signal_id = ?", job, name, id);
    }

    /** The job with this unique key that has had it, in any status. */
    public Optional<Long> receiver(String queue, String uniqueKey, String name, String id) {
        return sql.latest().first(WITH_KEY, row -> row.number(1), uniqueKey, queue, name, id);
    }

    /** It looks first, so that it meets no row of a sender's open transaction. */
    void forgetOld(long job) {
        List<Object[]> old = sql.query(
                "select name, signal_id from {rowcall_signal_id by by_time} where job_id = ? and sent_at < {now + ? ms}",
                row -> new Object[] {job, row.text(1), row.text(2)},
                job,
                -KEPT_IN_A_LOOP.toMillis());
        sql.batch(
                "delete from {rowcall_signal_id} where job_id = ? and name = ? and signal_id = ?",
                old,
                values -> values);
    }
}
