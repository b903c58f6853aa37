package dev.rowcall.store;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.HintChannel;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything that is particular to one database. Its schema scripts lie in a resource folder of its name. */
public interface Dialect {

    String name();

    /** SQL for the database's time. In a long transaction it must go on, where the database allows it. */
    String now();

    /** SQL for {@link #now()} plus a parameter of milliseconds. */
    String nowPlusMillis();

    /** SQL that is true if the column is in a parameter of type {@code long[]}. */
    String isOneOf(String column);

    /** Runs the transaction that is about to begin at READ COMMITTED, whatever the connection's default. */
    void useReadCommitted(Tx tx);

    /** Whether the connection has run statements that are neither committed nor rolled back. */
    boolean hasOpenWork(Connection connection) throws SQLException;

    /** Makes sure that the engine's transaction keeps to its indexes, and cannot hang or hold locks for long. */
    void tune(Tx tx, Duration timeout);

    /** Keeps other nodes from changing the schema until the transaction ends, and makes it the current schema. */
    void enterSchema(Tx tx, String schema);

    /** Creates the lease and puts the candidates under it, as PROCESSING and with an attempt counted. */
    Taken take(Tx tx, QueueTable table, NewLease lease, List<Long> candidates);

    /** Marks one row done in a handler's transaction, whose isolation is the application's choice. */
    boolean complete(Tx tx, QueueTable table, long leaseId, long id, Duration timeout);

    /** See {@link QueueStore#poll}. */
    List<Hint> poll(Tx tx, QueueTable table, Collection<String> queues);

    /** The queues that have jobs, found without reading every job. */
    Set<String> jobQueues(Tx tx);

    /** Returns the jobs in the order of their payloads. */
    InsertedJobs insertJobs(Tx tx, NewJobs jobs);

    /** Inserts a DRAFT under a new id, stepping past ids that other programs picked. */
    long insertNewsletter(Tx tx, String content, @Nullable String subject, @Nullable String from);

    /** Inserts, in order, those whose address the newsletter does not have yet, and returns their addresses. */
    Set<String> insertRecipients(Tx tx, long newsletterId, List<NewRecipient> recipients);

    HintChannel hintChannel(Database database);

    /** Driver properties for the connections outside the pool, where the application sets no others. */
    Map<String, String> unpooledProperties();

    /** The row for {@code rowcall_lease}. */
    record NewLease(long id, String queue, String node, Duration term) {}

    /** Which candidates a claim won, and the database's time. */
    record Taken(Instant at, Predicate<Long> won) {}

    /** Jobs that differ in their payload alone. */
    record NewJobs(
            String queue, List<String> payloads, @Nullable String headers, JobOptions options, String node) {}

    /** The ids, and a hint for the first of them. */
    record InsertedJobs(List<Long> ids, Hint first) {}

    /** An address as it was typed. */
    record NewRecipient(String email, @Nullable String name) {}
}
