package dev.rowcall.store.jdbc;

import jakarta.persistence.EntityManager;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.engine.spi.SessionImplementor;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.jdbc.support.SQLExceptionTranslator;

/** Runs statements with {@link Placeholders} on one connection, for one transaction or for one call inside the caller's. */
public final class Sql implements AutoCloseable {

    private static final SQLExceptionTranslator TRANSLATOR = new SQLExceptionSubclassTranslator();

    /** Each number of joined statements is another entry in the caches of the driver and the server. */
    private static final int MOST_JOINED = 8;

    private final Connection connection;
    private final Pipeline pipeline;
    private final Placeholders placeholders;
    private final Encoding encoding;
    private final Supplier<SessionFactory> sessions;
    private final LatestRows.OtherConnection other;
    private final boolean own;
    private @Nullable Session session;
    private @Nullable Runnable restore;
    private boolean patient = true;

    /** A transaction is Rowcall's own if Rowcall began it and will end it. */
    public Sql(
            Connection connection,
            Placeholders placeholders,
            Encoding encoding,
            Supplier<SessionFactory> sessions,
            LatestRows.OtherConnection other,
            boolean own) {
        this.connection = connection;
        this.pipeline = new Pipeline(connection);
        this.placeholders = placeholders;
        this.encoding = encoding;
        this.sessions = sessions;
        this.other = other;
        this.own = own;
    }

    /** The argument for <code>{in ?}</code>. */
    public static Object ids(Collection<Long> ids) {
        return ids.toArray(Long[]::new);
    }

    /** The argument for <code>{in ?}</code>. */
    public static Object texts(Collection<? extends @Nullable String> texts) {
        return texts.toArray(String[]::new);
    }

    /**
     * An argument that may be null, as text. After a null of no type, PostgreSQL's driver has the statement described, and from then
     * on takes a second round trip for it if its result has a text or an array.
     */
    public static Object text(@Nullable Object value) {
        return value == null ? Arguments.NO_TEXT : value.toString();
    }

    /** The one value of a query, for a connection that nothing is known of yet. */
    public static String ask(Connection connection, String query) {
        try (Statement statement = connection.createStatement();
                ResultSet answer = statement.executeQuery(query)) {
            answer.next();
            return answer.getString(1);
        } catch (SQLException error) {
            throw translate(error);
        }
    }

    public static DataAccessException translate(SQLException error) {
        // A batch's own message repeats its arguments, which may be users' data.
        SQLException cause = Objects.requireNonNullElse(error.getNextException(), error);
        DataAccessException translated = TRANSLATOR.translate("Rowcall", null, cause);
        return translated != null ? translated : new UncategorizedSQLException("Rowcall", null, cause);
    }

    public Connection connection() {
        try {
            return pipeline.flushed();
        } catch (SQLException error) {
            throw translate(error);
        }
    }

    /** Runs a setting of the transaction in the next statement's round trip. Only where {@link Syntax#joinsStatements()}. */
    public void sendWithNext(String setting) {
        pipeline.sendWithNext(setting);
    }

    /** Says that the next statement or batch is the transaction's last, so that its commit can share that round trip. */
    public void commitWithNext() {
        if (own && placeholders.syntax().joinsStatements()) {
            pipeline.commitWithNext();
        }
    }

    public Encoding encoding() {
        return encoding;
    }

    public Schema schema() {
        return placeholders.schema();
    }

    /** For the look that comes before a write. Rowcall's own transactions run at READ COMMITTED. */
    public LatestRows latest() {
        return new LatestRows(this, !own && placeholders.syntax().writesPastSnapshot() ? other : null);
    }

    /** Whether a query can lock rows here without ever waiting for another transaction. */
    public boolean passesOverLockedRows() {
        return own && placeholders.syntax().skipsLockedRows();
    }

    public boolean isOwn() {
        return own;
    }

    /** Says that the transaction is to end at its first lock timeout. */
    public void giveUpAtLocks() {
        patient = false;
    }

    /** Whether a statement may be tried again after a lock timeout. */
    public boolean isPatient() {
        return patient;
    }

    public String fill(String statement) {
        return placeholders.fill(statement);
    }

    /** The database's time. */
    public Instant now() {
        return first(placeholders.syntax().valueOf("{now}"), row -> row.time(1)).orElseThrow();
    }

    /** An entity manager for Rowcall's entities. It can lock rows only in a transaction of Rowcall's own. */
    public EntityManager jpa() {
        Session open = session;
        if (open == null) {
            open = sessions.get()
                    .withOptions()
                    .connection(pipeline.forQueries())
                    .statementInspector((UnaryOperator<String>) placeholders::fromJpa)
                    .openSession();
            session = open;
            open.setDefaultReadOnly(true);
            if (own) {
                open.beginTransaction();
            }
        }
        return open;
    }

    /** Runs any number of statements as they are, with no placeholders or parameters. */
    public void execute(String statements) {
        try (Statement statement = connection().createStatement()) {
            statement.execute(statements);
        } catch (SQLException error) {
            throw translate(error);
        }
    }

    public int update(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = pipeline.prepare(asSent(sql, arguments))) {
            argumentsOf(statement).add(arguments);
            pipeline.execute(statement);
            return statement.getUpdateCount();
        } catch (SQLException error) {
            throw translate(error);
        }
    }

    /** Inserts one row, and returns the id that was generated for the table's first column. */
    public long insert(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement =
                connection().prepareStatement(asSent(sql, arguments), Statement.RETURN_GENERATED_KEYS)) {
            argumentsOf(statement).add(arguments);
            statement.executeUpdate();
            try (ResultSet keys = statement.getGeneratedKeys()) {
                keys.next();
                return keys.getLong(1);
            }
        } catch (SQLException error) {
            throw translate(error);
        }
    }

    /** Runs an insert that ends in <code>{if absent}</code>. Returns false if a unique index refused it. */
    public boolean insertIfAbsent(String sql, @Nullable Object... arguments) {
        try {
            return update(sql, arguments) > 0;
        } catch (DuplicateKeyException present) {
            return false;
        }
    }

    /** Runs the statement with the arguments of each item, in one round trip. Returns how many rows each changed. */
    public <T> int[] batch(String sql, Collection<T> items, Function<T, @Nullable Object[]> arguments) {
        if (items.isEmpty()) {
            return new int[0];
        }
        if (items.size() <= MOST_JOINED && placeholders.syntax().joinsStatements()) {
            return joined(sql, items, arguments);
        }
        if (!placeholders.syntax().batches(fill(sql))) {
            return items.stream()
                    .mapToInt(item -> update(sql, arguments.apply(item)))
                    .toArray();
        }
        try (PreparedStatement statement = connection().prepareStatement(asSent(sql))) {
            for (T item : items) {
                argumentsOf(statement).add(arguments.apply(item));
                statement.addBatch();
            }
            return statement.executeBatch();
        } catch (SQLException error) {
            throw translate(error);
        }
    }

    public void forEach(String sql, RowHandler action, @Nullable Object... arguments) {
        try (PreparedStatement statement = pipeline.prepare(asSent(sql, arguments))) {
            argumentsOf(statement).add(arguments);
            pipeline.execute(statement);
            try (ResultSet rows = statement.getResultSet()) {
                ResultRow row = new ResultRow(rows, placeholders.syntax());
                while (rows.next()) {
                    action.handle(row);
                }
            }
        } catch (SQLException error) {
            throw translate(error);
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

    public boolean exists(String sql, @Nullable Object... arguments) {
        return first(sql, row -> true, arguments).isPresent();
    }

    public List<Long> numbers(String sql, @Nullable Object... arguments) {
        return query(sql, row -> row.number(1), arguments);
    }

    public List<String> strings(String sql, @Nullable Object... arguments) {
        return query(sql, row -> row.text(1), arguments);
    }

    /** From a query of a name and a number. */
    public Map<String, Long> counts(String sql, @Nullable Object... arguments) {
        Map<String, Long> counts = new HashMap<>();
        forEach(sql, row -> counts.put(row.text(1), row.number(2)), arguments);
        return counts;
    }

    /**
     * Locks the rows that a query selects by their ids, and returns the ids of those that another transaction holds. It finds
     * none unless it {@linkplain #passesOverLockedRows() can pass over them}.
     */
    public Set<Long> tryLock(String selectByIds, Collection<Long> ids) {
        if (ids.isEmpty() || !passesOverLockedRows()) {
            return Set.of();
        }
        Set<Long> rest = new HashSet<>(ids);
        numbers(selectByIds + " {skip locked}", ids(ids)).forEach(rest::remove);
        // The rest are either locked or gone.
        return rest.isEmpty() ? rest : Set.copyOf(numbers(selectByIds, ids(rest)));
    }

    /** Undoes a change to the connection once the transaction has ended. */
    public void restoreWith(Restore step) {
        Optional<Runnable> earlier = restoring();
        restore = () -> {
            try {
                step.run();
            } catch (SQLException error) {
                throw translate(error);
            }
            earlier.ifPresent(Runnable::run);
        };
    }

    public Optional<Runnable> restoring() {
        return Optional.ofNullable(restore);
    }

    public void commit() throws SQLException {
        if (own && session != null) {
            session.getTransaction().commit();
        } else {
            connection.commit();
        }
    }

    @Override
    public void close() {
        if (session != null) {
            try (Session open = session) {
                if (own && open.getTransaction().isActive()) {
                    open.getTransaction().rollback();
                } else if (!own) {
                    open.unwrap(SessionImplementor.class).afterTransactionCompletion(true, false);
                }
            }
        }
    }

    /** Unlike a JDBC batch, it can share its round trip with the transaction's settings and its commit. */
    private <T> int[] joined(String sql, Collection<T> items, Function<T, @Nullable Object[]> arguments) {
        try (PreparedStatement statement =
                pipeline.prepare(String.join(";", Collections.nCopies(items.size(), fill(sql))))) {
            Arguments all = argumentsOf(statement);
            for (T item : items) {
                all.add(arguments.apply(item));
            }
            pipeline.execute(statement);
            int[] counts = new int[items.size()];
            for (int i = 0; i < counts.length; i++) {
                counts[i] = statement.getUpdateCount();
                statement.getMoreResults();
            }
            return counts;
        } catch (SQLException error) {
            throw translate(error);
        }
    }

    private String asSent(String sql, @Nullable Object... arguments) {
        Syntax syntax = placeholders.syntax();
        String bare = fill(sql);
        String filled = syntax.prefix(bare).concat(bare);
        return syntax.hasArrays() && !filled.contains(Arguments.ROWS) ? filled : Arguments.withLists(filled, arguments);
    }

    private Arguments argumentsOf(PreparedStatement statement) {
        return new Arguments(statement, placeholders.syntax(), encoding);
    }

    /** See {@link #restoreWith}. */
    @FunctionalInterface
    public interface Restore {
        void run() throws SQLException;
    }

    /** Makes a value of the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultRow row) throws SQLException;
    }

    /** Takes in the current row. */
    @FunctionalInterface
    public interface RowHandler {
        void handle(ResultRow row) throws SQLException;
    }
}
