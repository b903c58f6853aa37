package dev.rowcall.checkpoints.store;

import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The rows of {@code rowcall_checkpoint}. */
public final class CheckpointRepository extends Repository {

    public static final FeatureTables TABLES =
            new FeatureTables(List.of("rowcall_checkpoint by id"), List.of(), List.of(), List.of());

    private static final String OWNED = "from {rowcall_job by id} where id = ? and lease_id = ?";

    public CheckpointRepository(Transaction tx) {
        super(tx);
    }

    /** It takes no lock on the job. It inserts first, since on InnoDB an update of a row that is absent locks a gap. */
    public boolean storeIfOwned(long job, long lease, String value) {
        Optional<Instant> enqueuedAt = sql.first("select enqueued_at " + OWNED, row -> row.time(1), job, lease);
        enqueuedAt.ifPresent(time -> {
            sql.insertIfAbsent(
                    "insert into {rowcall_checkpoint} (job_id, job_enqueued_at, value_json) values (?, ?, '') {or lock by job_id}",
                    job,
                    time);
            sql.update(
                    "update {rowcall_checkpoint} set job_enqueued_at = ?, value_json = ? where job_id = ?",
                    time,
                    value,
                    job);
        });
        return enqueuedAt.isPresent();
    }

    public boolean lockIfOwned(long job, long lease) {
        return sql.schema().syntax().skipsLockedRows()
                ? sql.exists("select id " + OWNED + " {for update}", job, lease)
                : sql.update(
                                "update {rowcall_job by id} set attempts = attempts where id = ? and lease_id = ?",
                                job,
                                lease)
                        == 1;
    }

    public Optional<String> find(long job) {
        return sql.first(
                "select value_json from {rowcall_checkpoint} where job_id = ? and job_enqueued_at = (select enqueued_at from {rowcall_job} where id = ?)",
                row -> row.text(1),
                job,
                job);
    }
}
