package dev.rowcall.store;

import java.util.Arrays;
import java.util.stream.Stream;

/** Records a step in one round trip. */
final class PostgresStepRepository extends StepRepository {

    private static final String ADD =
            "with owned as (%s) " + INSERT_INTO + "select ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? from owned";
    private static final String MARK_AND_ADD = ADD.formatted(MARK_IF_OWNED + " returning id");
    private static final String LOCK_AND_ADD = ADD.formatted(LOCK_IF_OWNED);

    PostgresStepRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public boolean addIfOwned(long job, long lease, boolean noted, Step step) {
        sql.commitWithNext();
        return sql.update(
                        noted ? LOCK_AND_ADD : MARK_AND_ADD,
                        Stream.concat(Stream.of(job, lease), Arrays.stream(values(job, step)))
                                .toArray())
                == 1;
    }
}
