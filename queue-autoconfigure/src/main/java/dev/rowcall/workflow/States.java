package dev.rowcall.workflow;

import dev.rowcall.job.Values;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.workflow.store.WorkflowRepository;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.util.Assert;

/** Reads what workflows have published, in the caller's transaction if there is one. */
public record States(Database database, Values values) {
    public <T> Optional<T> state(long id, Class<T> type) {
        return read(tx -> Optional.of(id), type);
    }

    public <T> Optional<T> state(String queue, String uniqueKey, Class<T> type) {
        String key = Signals.checkKey(queue, uniqueKey);
        return read(tx -> new JobRepository(tx).latestWithKey(queue, key), type);
    }

    private <T> Optional<T> read(Function<Transaction, Optional<Long>> job, Class<T> type) {
        Assert.notNull(type, "The type of the state is null");
        return database.bounded(tx -> job.apply(tx).flatMap(new WorkflowRepository(tx)::state))
                .map(json -> values.read(json, type, why -> new IllegalArgumentException("The state " + why)));
    }
}
