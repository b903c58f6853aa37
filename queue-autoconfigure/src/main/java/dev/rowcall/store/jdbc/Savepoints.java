package dev.rowcall.store.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.function.Supplier;

/** Undoes a part of a transaction. */
public final class Savepoints {
    private final Connection connection;

    public Savepoints(Sql sql) {
        this.connection = sql.connection();
    }

    /** Undoes the work's writes if it throws, even where the caller catches the exception and commits. */
    public <T> T allOrNothing(Supplier<T> work) {
        try {
            Savepoint before = connection.setSavepoint();
            try {
                T result = work.get();
                connection.releaseSavepoint(before);
                return result;
            } catch (RuntimeException error) {
                try {
                    connection.rollback(before);
                } catch (SQLException gone) {
                    // A deadlock on InnoDB has undone the whole transaction, and its savepoints with it.
                    error.addSuppressed(gone);
                }
                throw error;
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }
}
