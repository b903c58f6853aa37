package dev.rowcall;

import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;

/**
 * Gives Rowcall further databases, such as one for each tenant. Each has tables and ids of its own, and all share this
 * node's listeners and workers. Every node must register the same ones under the same names. Any thread may call it, before
 * or after the application has started.
 *
 * <p>Once there is one, each call of {@link JobQueue} or {@link JobAdmin} goes to the database of the calling thread's
 * transaction. With none, it goes to where a routing DataSource leads, or else to the database of the running job. If that
 * is not registered or cannot be told, the call throws an {@link IllegalStateException}.
 */
public interface QueueDatabaseRegistry {

    /**
     * Registers the database and schema that the DataSource leads to. It returns at once. The tables are installed or
     * checked in the background, and a call that needs them waits for that. If it fails, health names the database and Rowcall tries again.
     *
     * @param name up to 64 letters, digits, dots, hyphens and underscores
     * @param dataSource the database's own pool, and not one that routes by the thread
     * @throws IllegalArgumentException if the name is invalid or taken, or the DataSource is registered already
     */
    void register(String name, DataSource dataSource);

    /**
     * The same for one schema of a DataSource that several share. On MySQL that is a database of the server.
     *
     * @param schema spelled as the database stores it
     */
    void register(String name, DataSource dataSource, String schema);

    /**
     * Takes no more calls or jobs for a database, and deletes nothing. It returns at once.
     *
     * @return completes when its running jobs have finished, after which its DataSource may be closed
     * @throws IllegalArgumentException if none is registered under that name
     */
    CompletableFuture<Void> unregister(String name);
}
