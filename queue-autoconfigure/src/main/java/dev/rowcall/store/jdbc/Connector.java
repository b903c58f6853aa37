package dev.rowcall.store.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;

/**
 * Gets connections within a time, whatever the driver, its wrapper or the pool make of their timeouts. The attempt runs on
 * a thread of its own, which also keeps the caller's tenant from routing it.
 */
public final class Connector {
    /** An attempt that was given up may hang for ever. */
    private static final int MOST_ATTEMPTS = 16;

    private final DataSource source;
    private final Duration limit;
    private final Semaphore attempts = new Semaphore(MOST_ATTEMPTS);

    public Connector(DataSource source, Duration limit) {
        this.source = source;
        this.limit = limit;
    }

    public Connection connect() throws SQLException {
        CompletableFuture<Connection> opened = new CompletableFuture<>();
        Thread attempt = new Thread(null, () -> open(opened), "rowcall-connect", 0, false);
        attempt.setDaemon(true);
        attempt.start();
        try {
            opened.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof SQLException refusal ? refusal : new SQLException(failed.getCause());
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            giveUp(opened, attempt, "The wait for a connection was interrupted");
        } catch (TimeoutException late) {
            giveUp(opened, attempt, "No connection came within " + limit.toSeconds() + " s");
        }
        return opened.join();
    }

    private static void giveUp(CompletableFuture<Connection> opened, Thread attempt, String reason)
            throws SQLException {
        if (opened.cancel(false) || opened.isCompletedExceptionally()) {
            attempt.interrupt();
            throw new SQLTimeoutException(reason, "08001");
        }
    }

    private void open(CompletableFuture<Connection> opened) {
        if (!attempts.tryAcquire()) {
            opened.completeExceptionally(
                    new SQLTimeoutException(MOST_ATTEMPTS + " earlier attempts to connect still hang", "08001"));
            return;
        }
        try {
            Connection connection = source.getConnection();
            if (!opened.complete(connection)) {
                connection.close();
            }
        } catch (Throwable error) {
            opened.completeExceptionally(error);
        } finally {
            attempts.release();
        }
    }
}
