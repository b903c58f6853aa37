package dev.rowcall.store;

import dev.rowcall.store.jdbc.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the rows that belong to jobs which are gone. A foreign key would slow down the delete of every job. */
public final class BelongingsRepository extends Repository {

    private static final int ROWS_PER_SWEEP = 5_000;

    /** A table whose rows belong to a job. */
    public enum Belongings {
        WORKFLOWS("rowcall_workflow by id", ScanRepository.Stock.WORKFLOWS),
        STOPPING("rowcall_stopping by id", ScanRepository.Stock.STOPPING),
        ATTEMPTS("rowcall_attempt by of_job", ScanRepository.Stock.ATTEMPTS),
        STEPS("rowcall_step by id", ScanRepository.Stock.STEPS),
        SIGNALS("rowcall_signal by of_job", ScanRepository.Stock.SIGNALS);

        private final String table;
        private final ScanRepository.Stock stock;

        Belongings(String table, ScanRepository.Stock stock) {
            this.table = table;
            this.stock = stock;
        }

        public ScanRepository.Stock stock() {
            return stock;
        }
    }

    /**
     * How far a sweep has come.
     *
     * @param lastJob 0 after the last page
     */
    public record Swept(long lastJob, boolean deletedAny) {}

    public BelongingsRepository(Transaction tx) {
        super(tx);
    }

    /** For the jobs of the next page of rows, deletes the rows of those that are gone, and the history that the others have too much of. */
    public Swept sweep(Belongings rows, long afterJob) {
        List<Long> page = sql.numbers(
                "select job_id from {" + rows.table + "} where job_id > ? order by job_id limit ?",
                afterJob,
                ROWS_PER_SWEEP);
        Set<Long> gone = new HashSet<>(page);
        sql.numbers("select id from {rowcall_job by id} where id {in ?}", Sql.ids(gone))
                .forEach(gone::remove);
        int deleted = sql.update("{delete from " + rows.table + "} where job_id {in ?}", Sql.ids(gone));
        if (rows == Belongings.ATTEMPTS) {
            deleted += new AttemptRepository(tx).trim(page);
        }
        return new Swept(page.size() < ROWS_PER_SWEEP ? 0 : page.get(ROWS_PER_SWEEP - 1), deleted > 0);
    }
}
