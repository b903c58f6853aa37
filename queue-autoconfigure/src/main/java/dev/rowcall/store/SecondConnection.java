package dev.rowcall.store;

import dev.rowcall.store.jdbc.LatestRows;
import dev.rowcall.store.jdbc.Sql;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Reads what has been committed since a caller's snapshot. It is opened at its first use. */
public final class SecondConnection implements LatestRows.OtherConnection {

    private static final Logger log = LoggerFactory.getLogger(SecondConnection.class);

    private final DedicatedConnection connection;

    SecondConnection(DedicatedConnection connection) {
        this.connection = connection;
    }

    SecondConnection of(Database other) {
        return new SecondConnection(connection.of(other));
    }

    /** The server closes a connection that has lain idle, which only its next use finds out. */
    @Override
    public <T> T read(Function<Sql, T> query) {
        try {
            return connection.inTransaction(tx -> query.apply(tx.sql()));
        } catch (DataAccessException closed) {
            log.debug("Rowcall opens its connection for the latest rows again", closed);
            return connection.inTransaction(tx -> query.apply(tx.sql()));
        }
    }

    public void close() {
        connection.close();
    }
}
