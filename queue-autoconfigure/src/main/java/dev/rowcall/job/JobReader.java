package dev.rowcall.job;

import dev.rowcall.JobInfo;
import dev.rowcall.JobProgress;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.store.Tx;
import java.util.Optional;

/** Reads single jobs. */
public final class JobReader {

    private record Progress(int percent, String message) implements JobProgress {}

    private final Payloads payloads;

    public JobReader(Payloads payloads) {
        this.payloads = payloads;
    }

    public Optional<JobInfo> find(Tx tx, long id) {
        return Optional.ofNullable(tx.jpa().find(RowcallJob.class, id))
                .map(job -> job.toInfo(payloads, progress(tx, job)));
    }

    /** Only what the latest run reported. */
    private static Optional<JobProgress> progress(Tx tx, RowcallJob job) {
        return job.lastClaim()
                .flatMap(claimedAt -> tx.first(
                        "select percent_done, message from " + tx.table("rowcall_progress")
                                + " where job_id = ? and claimed_at = ?",
                        row -> new Progress(row.getInt(1), row.getString(2)),
                        job.id,
                        claimedAt));
    }
}
