package dev.rowcall.job.store;

import dev.rowcall.JobStatus;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads how jobs have ended, and their results. */
public final class ResultRepository extends Repository {

    /** A job's status, with its result or its error. */
    public record State(
            JobStatus status,
            @Nullable String result,
            @Nullable String error) {

        public boolean hasEnded() {
            return status == JobStatus.DONE || status == JobStatus.FAILED || status == JobStatus.CANCELLED;
        }
    }

    public ResultRepository(Transaction tx) {
        super(tx);
    }

    /** By id, for those of the jobs that exist. */
    public Map<Long, State> of(Collection<Long> jobs) {
        Map<Long, State> states = new HashMap<>();
        sql.forEach(
                "select id, status, result_json, left(last_error, 2000) from {rowcall_job by id} where id {in ?}",
                row -> states.put(
                        row.number(1), new State(JobStatus.valueOf(row.text(2)), row.textOrNull(3), row.textOrNull(4))),
                Sql.ids(jobs));
        return states;
    }
}
