package dev.rowcall.store;

import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Placeholders;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.Syntax;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Scheduler;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.hibernate.cfg.AvailableSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/**
 * What is particular to one database: its syntax, its connections, its errors and its scripts.
 */
public interface Dialect {

    /**
     * What the application's settings say, and a connection does not.
     *
     * @param url the pool's, if that is known
     * @param singleWriter whether all its connections lead to one member of a cluster
     */
    record Setup(@Nullable String url, boolean singleWriter) {}

    /** The databases that share statements where the portable ones will not do. */
    enum Family {
        POSTGRESQL,
        MYSQL,
        STANDARD
    }

    Family family();

    /** The folders of its schema scripts, under {@code dev/rowcall/schema}. A version's script runs from each that has one, in this order. */
    List<String> scripts();

    /** The dialect for this very server. It stops start-up if Rowcall cannot work with the server or the connection. */
    default Dialect at(Connection connection, Setup setup) throws SQLException {
        return this;
    }

    Syntax syntax();

    boolean hasNetworkTimeout();

    /** Whether the error says that a lock was not granted in time. */
    boolean isLockTimeout(Throwable error);

    /** Whether a short wait for a lock ends before the server would roll the application back as a deadlock's victim. */
    default boolean mayWaitBriefly() {
        return true;
    }

    /** Whether the error says that the server takes no writes. */
    default boolean isReadOnly(Throwable error) {
        return Errors.hasSqlState(error, Pattern.compile("25006"));
    }

    /** Whether the error says that the connection is lost, that the server is shutting down, or that it takes no writes. */
    default boolean isOutage(Throwable error) {
        return Errors.hasSqlState(error, Pattern.compile("08...|57P0.")) || isReadOnly(error);
    }

    /** Whether the error says that the server has no connection left for this user. */
    default boolean isFull(Throwable error) {
        return Errors.hasSqlState(error, Pattern.compile("53300"));
    }

    /** Whether the error says that the user lacks a right. */
    default boolean isDenied(Throwable error) {
        return Errors.hasSqlState(error, Pattern.compile("42501"));
    }

    /** Whether the error is about what was written: a bad value, a constraint, a trigger, or a row past the server's limits. */
    default boolean isRefusal(Throwable error) {
        return Errors.hasSqlState(error, Pattern.compile("(09|22|23|27|38|39|44|45|54|P0)..."));
    }

    /** Where the connection's unqualified names lead. */
    default @Nullable String currentSchema(Connection connection) throws SQLException {
        return connection.getSchema();
    }

    /** Keeps a caller's transaction in that schema until it ends. */
    default void enterSchema(Sql sql, String schema) throws SQLException {
        Connection connection = sql.connection();
        String before = connection.getSchema();
        if (!schema.equals(before)) {
            connection.setSchema(schema);
            sql.restoreWith(() -> connection.setSchema(before));
        }
    }

    /** For the persistence unit of Rowcall's entities, which all schemas share. */
    default Map<String, Object> hibernateSettings() {
        return Map.of(AvailableSettings.DEFAULT_SCHEMA, Placeholders.JPA_SCHEMA);
    }

    /** Those of these tables that Rowcall's schema has. Empty where the driver's list of tables is quick enough. */
    default Optional<Set<String>> existingTables(Sql sql, List<String> names) {
        return Optional.empty();
    }

    /** Stops start-up if the installed tables would not keep the guarantees. */
    default void checkTables(Sql sql) {}

    /** Names the connection's database for people, and alike on every way to it. It must work in any database. */
    String identity(Connection connection);

    /** The same for all that one connection can reach by a schema's name. */
    default String server(Connection connection) {
        return identity(connection);
    }

    default Encoding encoding(Connection connection) {
        return Encoding.UNICODE;
    }

    /** Runs the transaction that is about to begin at READ COMMITTED, whatever the connection's default. */
    void useReadCommitted(Sql sql) throws SQLException;

    /** Whether the connection has run statements that are neither committed nor rolled back. */
    boolean hasOpenWork(Connection connection);

    /**
     * Makes sure that the engine's transaction keeps to its indexes, and cannot hang or hold locks for long.
     *
     * @param lockWait how long it may wait for a lock; null for as long as the timeout
     */
    void tune(Sql sql, Duration timeout, @Nullable Duration lockWait);

    /** Says that the plans of the transaction's statements do not depend on their arguments. It never changes a caller's transaction. */
    default void keepPlans(Sql sql) {}

    /** Whether one statement can make several writes, in a WITH clause. */
    default boolean chainsWrites() {
        return false;
    }

    /** Comes before Rowcall's writes in any transaction, for a database where those could deadlock on whole tables. */
    default void beforeWrites(Sql sql) {}

    /** Runs scripts in Rowcall's schema. They are asked for once no other node can be changing it. */
    void changeSchema(Database database, Function<Sql, List<ClassPathResource>> scripts);

    /** What builds the indexes of these scripts in the background. Empty where the other scripts make all indexes. */
    default Optional<IndexBuilds> indexBuilds(Database database, List<ClassPathResource> scripts, boolean mayBuild) {
        return Optional.empty();
    }

    /** For the server of this database. Their tasks run on the scheduler. */
    HintChannels hintChannels(Database database, Scheduler scheduler);

    /** Driver properties for the connections outside the pool, where the application sets no others. */
    Map<String, String> unpooledProperties(String url);
}
