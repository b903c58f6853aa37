package dev.rowcall.workflow.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import dev.rowcall.store.Transaction;
import java.util.Optional;

/** Sends a signal in one statement, which also wakes the workflow where it can do so without waiting. */
final class PostgresSignalRepository extends SignalRepository {

    PostgresSignalRepository(Transaction tx) {
        super(tx);
    }

    @Override
    public Sent send(long job, String name, String payload, boolean last) {
        if (last) {
            sql.commitWithNext();
        }
        return sql.first(
                        "select stored, queue, priority, partition_key, {now} from {rowcall_store_signal}(?, ?, ?, {now})",
                        row -> new Sent(
                                row.flag(1),
                                row.textOrNull(2) == null
                                        ? Optional.empty()
                                        : Optional.of(Hint.due(
                                                row.text(2),
                                                new Lane(row.textOrNull(4), row.number(3)),
                                                new Position(row.time(5), job)))),
                        job,
                        name,
                        payload)
                .orElseThrow();
    }

    /** A sender holds a lock on the job that only this kind conflicts with. */
    @Override
    public boolean isAnyUncommitted(long job) {
        return !sql.exists("select id from {rowcall_job} where id = ? for update skip locked", job);
    }
}
