package dev.rowcall.store;

import dev.rowcall.engine.Hint;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.TypedQuery;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.hibernate.Timeouts;
import org.hibernate.jpa.SpecHints;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;

/** SQL and JPA on one connection, for the length of one transaction or of one call inside the caller's. */
public final class Tx {
    private final Database database;
    private final Sql sql;
    private final Connection connection;
    private final Schema schema;
    private final Dialect dialect;
    private final Encoding encoding;
    private final boolean own;
    private final List<Runnable> afterCommit = new ArrayList<>();

    Tx(Database database, Sql sql) {
        this.database = database;
        this.sql = sql;
        this.connection = sql.connection();
        this.schema = database.schema();
        this.dialect = database.dialect();
        this.encoding = sql.encoding();
        this.own = sql.isOwnTransaction();
    }

    /** For repositories alone. */
    public Sql sql() {
        return sql;
    }

    public Database database() {
        return database;
    }

    /** Whether repositories can lock rows here without ever waiting for another transaction. */
    public boolean passesOverLockedRows() {
        return sql.passesOverLockedRows();
    }

    public EnqueueRepository enqueues() {
        return database.dialect().enqueues(sql);
    }

    public ClaimRepository claims(QueueTable table) {
        return new ClaimRepository(this, table);
    }

    public StatusRepository statuses(QueueTable table) {
        return database.dialect().statuses(sql, table);
    }

    /** The status changes that only jobs have. */
    public StatusRepository.Jobs jobStatuses() {
        return new StatusRepository.Jobs(sql);
    }

    public LeaseRepository leases() {
        return new LeaseRepository(sql);
    }

    public RecoveryRepository recovery(QueueTable table) {
        return new RecoveryRepository(sql, table);
    }

    public ScanRepository scans() {
        return database.dialect().scans(sql);
    }

    public JobRepository jobs() {
        return new JobRepository(sql);
    }

    public JobSearchRepository jobSearch() {
        return new JobSearchRepository(sql);
    }

    public OrderKeyRepository orderKeys() {
        return new OrderKeyRepository(sql);
    }

    public UniqueKeyRepository uniqueKeys() {
        return new UniqueKeyRepository(sql);
    }

    public GroupRepository groups() {
        return new GroupRepository(sql);
    }

    public SuccessorRepository successors(SuccessorRepository.Kind kind) {
        return new SuccessorRepository(sql, kind);
    }

    public LimitRepository limits() {
        return new LimitRepository(sql);
    }

    public ScheduleRepository schedules() {
        return new ScheduleRepository(sql);
    }

    public TopicRepository topics() {
        return new TopicRepository(sql);
    }

    public RetentionRepository retention() {
        return new RetentionRepository(sql);
    }

    public NodeRepository nodes() {
        return new NodeRepository(sql);
    }

    public Connection connection() {
        return connection;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Schema schema() {
        return schema;
    }

    public Encoding encoding() {
        return encoding;
    }

    /** See {@link Dialect#isOneOf}. */
    public String isOneOf(String column) {
        return dialect.isOneOf(column);
    }

    /** The qualified name of one of Rowcall's tables. */
    public String table(String name) {
        return schema.qualify(name);
    }

    /** An entity manager for Rowcall's entities. It can lock rows only in a transaction of Rowcall's own. */
    public EntityManager jpa() {
        return sql.jpa();
    }

    /** The database's time. */
    public Instant now() {
        return first("values (" + dialect.now() + ")", row -> instant(row, 1)).orElseThrow();
    }

    /**
     * Locks up to so many of the query's rows, and passes over those that another transaction has locked. On a database that
     * cannot, and in a caller's transaction, it only reads them, so the write that follows must check again.
     */
    public <T> List<T> lockSkippingLocked(TypedQuery<T> query, int limit) {
        if (own && dialect.skipsLockedRows()) {
            query.setLockMode(LockModeType.PESSIMISTIC_WRITE)
                    .setHint(SpecHints.HINT_SPEC_LOCK_TIMEOUT, Timeouts.SKIP_LOCKED_MILLI);
        }
        return query.setMaxResults(limit).getResultList();
    }

    /**
     * Locks the rows with these keys, and returns the keys of those that another transaction holds. It finds none on a
     * database that cannot pass over locked rows, or in a caller's transaction.
     */
    public Set<Long> lockAllButHeld(String table, String key, Collection<Long> ids) {
        Set<Long> held = new HashSet<>(ids);
        if (held.isEmpty() || !own || !dialect.skipsLockedRows()) {
            return Set.of();
        }
        String select = "select " + key + " from " + table(table) + " where " + isOneOf(key);
        forEach(select + dialect.skipLocked(), row -> held.remove(row.getLong(1)), (Object) array(ids));
        // The rest are either locked or gone.
        return held.isEmpty() ? held : Set.copyOf(query(select, row -> row.getLong(1), (Object) array(held)));
    }

    /** The ids as a parameter for {@link #isOneOf}. */
    public static long[] array(Collection<Long> ids) {
        return ids.stream().mapToLong(Long::longValue).toArray();
    }

    /** Runs the action on this thread once the transaction has committed. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Tells the nodes, once the transaction has committed, where it has made rows due. */
    public void announceAfterCommit(Collection<Hint> hints, Consumer<Hint> announcer) {
        afterCommit(() -> hints.forEach(announcer));
    }

    /** Returns what undoes all that the transaction does from here on. */
    public Runnable savepoint() {
        return sql.savepoint();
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
                connection.rollback(before);
                throw error;
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    /** Runs any number of statements that take no parameters. */
    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    public int update(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            return statement.executeUpdate();
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    /** Inserts one row, and returns the id that was generated for the table's first column. */
    public long insert(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)) {
            bind(statement, arguments);
            statement.executeUpdate();
            try (ResultSet keys = statement.getGeneratedKeys()) {
                keys.next();
                return keys.getLong(1);
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    /** Runs the statement for each set of arguments, in one round trip. */
    public int[] batch(String sql, List<@Nullable Object[]> arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (@Nullable Object[] each : arguments) {
                bind(statement, each);
                statement.addBatch();
            }
            return statement.executeBatch();
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments) {
        List<T> results = new ArrayList<>();
        forEach(sql, row -> results.add(reader.read(row)), arguments);
        return results;
    }

    public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... arguments) {
        return query(sql, reader, arguments).stream().findFirst();
    }

    public void forEach(String sql, RowCallbackHandler action, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    action.processRow(rows);
                }
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    /** Reads a time without the JVM's zone coming into it. */
    public static Instant instant(ResultSet row, int column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    public static @Nullable Instant nullableInstant(ResultSet row, int column) throws SQLException {
        return row.getObject(column) == null ? null : instant(row, column);
    }

    public static @Nullable Long nullableLong(ResultSet row, int column) throws SQLException {
        return row.getObject(column) == null ? null : row.getLong(column);
    }

    List<Runnable> afterCommitActions() {
        return afterCommit;
    }

    private void bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof String text) {
                encoding.check(text);
            } else if (arguments[i] instanceof String[] texts) {
                Stream.of(texts).forEach(encoding::check);
            }
            Object argument = arguments[i] instanceof long[] values ? dialect.array(values) : arguments[i];
            statement.setObject(i + 1, argument instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : argument);
        }
    }

    /** Reads the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }
}
