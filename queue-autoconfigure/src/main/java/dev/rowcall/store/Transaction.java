package dev.rowcall.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.store.jdbc.Savepoints;
import dev.rowcall.store.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.util.Assert;

/**
 * One transaction, or one call inside the application's. Repositories are made with it, and {@link Database} begins and
 * ends it.
 */
public final class Transaction {
    private final Database database;
    private final Sql sql;
    private final List<Runnable> afterCommit = new ArrayList<>();

    Transaction(Database database, Sql sql) {
        this.database = database;
        this.sql = sql;
    }

    /** For repositories alone. */
    public Sql sql() {
        return sql;
    }

    public Database database() {
        return database;
    }

    /** For a repository that has statements of its own for some databases. */
    public boolean isOn(Dialect.Family family) {
        return database.dialect().family() == family;
    }

    /** False inside a caller's transaction. */
    public boolean isOwn() {
        return sql.isOwn();
    }

    /** For work that must see every committed row. It throws in a caller's transaction that reads from a snapshot. */
    public Transaction requireLatestReads(String work) {
        try {
            Assert.state(
                    isOwn() || sql.connection().getTransactionIsolation() <= Connection.TRANSACTION_READ_COMMITTED,
                    () -> work
                            + " must see the latest jobs, which your transaction's isolation may hide. Call it outside a transaction, or in one at READ COMMITTED");
            return this;
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    /** See {@link Dialect#chainsWrites()}. */
    public boolean chainsWrites() {
        return database.dialect().chainsWrites();
    }

    /** Whether repositories can lock rows here without ever waiting for another transaction. */
    public boolean passesOverLockedRows() {
        return sql.passesOverLockedRows();
    }

    /** The database's time. */
    public Instant now() {
        return sql.now();
    }

    /** Runs the action on this thread once the transaction has committed. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Tells the nodes, once the transaction has committed, where it has made rows due. */
    public void announceAfterCommit(Collection<Hint> hints, Consumer<Hint> announcer) {
        Collection<Hint> merged = Hint.merged(hints);
        afterCommit(() -> merged.forEach(announcer));
    }

    /** Undoes the work's writes if it throws, even where the caller catches the exception and commits. */
    public <T> T allOrNothing(Supplier<T> work) {
        return new Savepoints(sql).allOrNothing(work);
    }

    List<Runnable> afterCommitActions() {
        return afterCommit;
    }
}
