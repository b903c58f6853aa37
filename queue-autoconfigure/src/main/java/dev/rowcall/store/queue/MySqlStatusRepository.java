package dev.rowcall.store.queue;

import dev.rowcall.engine.port.Settlement;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.springframework.dao.CannotAcquireLockException;

/** Completes in a handler's transaction without waiting for a lock there, which could end in a deadlock with the application. */
final class MySqlStatusRepository extends StatusRepository {

    private static final Duration PATIENCE = Duration.ofMillis(500);

    MySqlStatusRepository(Transaction tx, QueueTable table) {
        super(tx, table);
    }

    @Override
    public int completeForHandler(Settlement completion, boolean mayCommit) {
        prepareLastWrites(completion.ids());
        return super.completeForHandler(completion, mayCommit);
    }

    /** It outwaits the moments for which the engine's own searches lock a row. */
    @Override
    public void prepareLastWrites(List<Long> wanted) {
        tx.database().dialect().tune(sql, tx.database().timeout(), null);
        String rows = table.fill("select {id} from {table by id} where {id} {in ?}");
        Object ids = Sql.ids(wanted);
        BooleanSupplier locked = () -> sql.numbers(rows + " {skip locked}", ids).size() == wanted.size();
        if (!Ticker.system().await(locked, PATIENCE) && sql.numbers(rows, ids).size() == wanted.size()) {
            throw new CannotAcquireLockException("Another transaction holds the row");
        }
    }
}
