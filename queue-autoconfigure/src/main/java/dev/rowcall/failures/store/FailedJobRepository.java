package dev.rowcall.failures.store;

import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a job that this transaction has made FAILED. */
public final class FailedJobRepository extends Repository {

    private static final String FIND = """
            select attempts, case when length(payload) <= ? then payload end
            from {rowcall_job by id} where id = ? and concat(status, '') = 'FAILED'
            """;

    /** The payload is null if it is too large. */
    public record FailedJob(int attempts, @Nullable String payload) {}

    public FailedJobRepository(Transaction tx) {
        super(tx);
    }

    /** Empty if it has another status after all. */
    public Optional<FailedJob> find(long id, int longestPayload) {
        return sql.first(FIND, row -> new FailedJob(row.integer(1), row.textOrNull(2)), longestPayload, id);
    }
}
