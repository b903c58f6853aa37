package dev.rowcall.store;

import jakarta.persistence.EntityManager;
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
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.engine.spi.SessionImplementor;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.support.SQLExceptionSubclassTranslator;
import org.springframework.jdbc.support.SQLExceptionTranslator;

/** SQL and JPA on one connection, for the length of one transaction or of one call inside the caller's. */
public final class Tx implements AutoCloseable {

    private static final SQLExceptionTranslator TRANSLATOR = new SQLExceptionSubclassTranslator();

    private final Connection connection;
    private final Schema schema;
    private final Supplier<SessionFactory> sessions;
    private final boolean own;
    private final List<Runnable> afterCommit = new ArrayList<>();
    private @Nullable Session session;

    Tx(Connection connection, Schema schema, Supplier<SessionFactory> sessions, boolean own) {
        this.connection = connection;
        this.schema = schema;
        this.sessions = sessions;
        this.own = own;
    }

    public Connection connection() {
        return connection;
    }

    /** The qualified name of one of Rowcall's tables. */
    public String table(String name) {
        return schema.qualify(name);
    }

    /** An entity manager for Rowcall's entities. It can lock rows only in a transaction of Rowcall's own. */
    public EntityManager jpa() {
        Session open = session;
        if (open == null) {
            open = sessions.get().withOptions().connection(connection).openSession();
            session = open;
            open.setDefaultReadOnly(true);
            if (own) {
                open.beginTransaction();
            }
        }
        return open;
    }

    /** The database's time. */
    public Instant now() {
        return jpa().createQuery("select instant", Instant.class).getSingleResult();
    }

    /** Runs the action on this thread once the transaction has committed. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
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
            throw translate(error);
        }
    }

    /** Runs any number of statements that take no parameters. */
    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException error) {
            throw translate(error);
        }
    }

    public int update(String sql, @Nullable Object... arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, arguments);
            return statement.executeUpdate();
        } catch (SQLException error) {
            throw translate(error);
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
            throw translate(error);
        }
    }

    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... arguments) {
        List<T> results = new ArrayList<>();
        forEach(sql, row -> results.add(reader.read(row)), arguments);
        return results;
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
            throw translate(error);
        }
    }

    /** Reads a time without the JVM's zone coming into it. */
    public static Instant instant(ResultSet row, int column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    public static DataAccessException translate(SQLException error) {
        // A batch's own message repeats its arguments, which may be users' data.
        SQLException cause = Objects.requireNonNullElse(error.getNextException(), error);
        DataAccessException translated = TRANSLATOR.translate("Rowcall", null, cause);
        return translated != null ? translated : new UncategorizedSQLException("Rowcall", null, cause);
    }

    void commit() throws SQLException {
        if (session != null) {
            session.getTransaction().commit();
        } else {
            connection.commit();
        }
    }

    List<Runnable> afterCommitActions() {
        return afterCommit;
    }

    @Override
    public void close() {
        if (session != null) {
            try (Session open = session) {
                if (own && open.getTransaction().isActive()) {
                    open.getTransaction().rollback();
                } else if (!own) {
                    // Hibernate cleans up after an HQL update when its transaction ends, and warns if none does.
                    open.unwrap(SessionImplementor.class)
                            .getTransactionCompletionCallbacksImplementor()
                            .afterTransactionCompletion(true);
                }
            }
        }
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            statement.setObject(i + 1, argument instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : argument);
        }
    }

    /** Reads the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }
}
