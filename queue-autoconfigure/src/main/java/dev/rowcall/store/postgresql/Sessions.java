package dev.rowcall.store.postgresql;

import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;

/** Tells whether a connection keeps its server session between transactions, which behind a pooler it may not. */
final class Sessions {
    private static final int ROUNDS = 5;

    private Sessions() {}

    /**
     * A pooler answers the login with a process id of its own. In transaction mode it then lends a session that one
     * client has just used to the next, or gives the first another one.
     */
    static boolean isShared(Connection connection, Database database) throws SQLException {
        String session = session(connection);
        if (session.equals(
                Integer.toString(connection.unwrap(PGConnection.class).getBackendPID()))) {
            return false;
        }
        try (Connection other = database.connectUnpooled()) {
            other.setAutoCommit(true);
            for (int round = 0; round < ROUNDS; round++) {
                // Twice in a row, since two clients that take turns would each keep one of two sessions.
                List<String> own = List.of(session(connection), session(connection));
                if (!own.equals(List.of(session, session)) || session.equals(session(other))) {
                    return true;
                }
            }
        }
        return false;
    }

    private static String session(Connection connection) {
        return Sql.ask(connection, "select pg_backend_pid()");
    }
}
