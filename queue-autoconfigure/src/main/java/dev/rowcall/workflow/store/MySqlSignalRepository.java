package dev.rowcall.workflow.store;

import dev.rowcall.store.Transaction;
import org.springframework.dao.DataAccessException;

/** A locking read meets a signal that is not committed yet, so its sender need not lock the job. */
final class MySqlSignalRepository extends SignalRepository {

    private static final String OF_JOB = "select id from {rowcall_signal by of_job} where job_id = ? for update nowait";

    MySqlSignalRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public boolean isAnyUncommitted(long job) {
        try {
            sql.numbers(OF_JOB, job);
            return false;
        } catch (DataAccessException error) {
            if (tx.database().dialect().isLockTimeout(error)) {
                return true;
            }
            throw error;
        }
    }

    @Override
    protected void holdTheWait(long job) {}
}
