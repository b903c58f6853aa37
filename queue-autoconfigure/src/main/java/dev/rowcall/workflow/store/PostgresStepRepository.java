package dev.rowcall.workflow.store;

import dev.rowcall.store.Transaction;
import java.util.Arrays;
import java.util.stream.Stream;

/** Records a step in one round trip. */
final class PostgresStepRepository extends StepRepository {

    private static final String ADD =
            "with owned as (%s) " + INSERT_INTO + "select ?" + ", ?".repeat(15) + " from owned";
    private static final String MARK_AND_ADD =
            ADD.formatted(MARK_IF_OWNED + " and not exists (select 1 from {rowcall_step} where job_id = id)"
                    + " and not exists (select 1 from {rowcall_workflow} where job_id = id) returning id");
    private static final String LOCK_AND_ADD = ADD.formatted(LOCK_IF_OWNED);

    PostgresStepRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public boolean addIfOwned(long job, long lease, boolean hasRecords, Step step) {
        if (hasRecords) {
            sql.commitWithNext();
        }
        boolean added = sql.update(
                        hasRecords ? LOCK_AND_ADD : MARK_AND_ADD,
                        Stream.concat(Stream.of(job, lease), Arrays.stream(values(job, step)))
                                .toArray())
                == 1;
        return added || (!hasRecords && super.addIfOwned(job, lease, false, step));
    }
}
