package dev.rowcall.store.jdbc;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.springframework.aop.support.AopUtils;

/**
 * Saves round trips where the driver sends statements that are joined by semicolons in one: a transaction's settings go with its
 * first statement, and its commit can go with its last.
 */
final class Pipeline {

    private final Connection connection;
    private final List<String> deferred = new ArrayList<>();
    private boolean commits;
    private int resultsToSkip;

    Pipeline(Connection connection) {
        this.connection = connection;
    }

    void sendWithNext(String statement) {
        deferred.add(statement);
    }

    void commitWithNext() {
        commits = true;
    }

    /** The statement must be run through {@link #execute}. */
    PreparedStatement prepare(String statement) throws SQLException {
        String joined = deferred.isEmpty() ? statement : String.join(";", deferred) + ";" + statement;
        String whole = commits ? joined + ";commit" : joined;
        resultsToSkip = deferred.size();
        deferred.clear();
        commits = false;
        return connection.prepareStatement(whole);
    }

    /** Leaves the statement at its own result. */
    void execute(PreparedStatement statement) throws SQLException {
        statement.execute();
        for (; resultsToSkip > 0; resultsToSkip--) {
            statement.getMoreResults();
        }
    }

    /** The connection, once all that was deferred has been sent. */
    Connection flushed() throws SQLException {
        commits = false;
        if (!deferred.isEmpty()) {
            try (PreparedStatement last = prepare(deferred.remove(deferred.size() - 1))) {
                execute(last);
            }
        }
        return connection;
    }

    /** The connection for Hibernate, whose next statement must be a query. */
    Connection forQueries() {
        return deferred.isEmpty()
                ? connection
                : proxy(
                        Connection.class,
                        (self, method, arguments) -> method.getName().equals("prepareStatement") && !deferred.isEmpty()
                                ? query(prepare((String) arguments[0]))
                                : AopUtils.invokeJoinpointUsingReflection(connection, method, arguments));
    }

    private PreparedStatement query(PreparedStatement statement) {
        return proxy(PreparedStatement.class, (self, method, arguments) -> {
            if (method.getName().equals("setTimestamp") && arguments[1] instanceof Timestamp time) {
                // The driver would give it no type. It then has the query described, and from that on sends it by
                // itself.
                statement.setObject((Integer) arguments[0], time.toInstant().atOffset(ZoneOffset.UTC));
                return null;
            }
            if (!method.getName().equals("executeQuery")) {
                return AopUtils.invokeJoinpointUsingReflection(statement, method, arguments);
            }
            execute(statement);
            return statement.getResultSet();
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler target) {
        return type.cast(Proxy.newProxyInstance(
                Pipeline.class.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> method.getName().equals("equals")
                        ? self == arguments[0]
                        : target.invoke(self, method, arguments)));
    }
}
