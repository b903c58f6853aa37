package dev.rowcall.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The queue's database, as opposed to others that a routing DataSource may lead to. A connection is asked which database
 * it is on only if its URL has not been seen to lead there.
 */
public final class DatabaseIdentity {
    private final Dialect dialect;
    private final String identity;
    private final List<String> firstUrl;
    private final Set<String> urls = ConcurrentHashMap.newKeySet();

    /** The database that this connection is on. */
    DatabaseIdentity(Connection connection, Dialect dialect) throws SQLException {
        this.dialect = dialect;
        this.identity = dialect.identity(connection);
        this.firstUrl = parts(url(connection));
    }

    /** A database that is never connected to. */
    DatabaseIdentity(Dialect dialect) {
        this.dialect = dialect;
        this.identity = "";
        this.firstUrl = List.of();
    }

    void require(Connection connection) throws SQLException {
        String url = url(connection);
        if (urls.contains(url)) {
            return;
        }
        // After a failover, the same URL may lead to a server that gives another name.
        String other = parts(url).equals(firstUrl) ? identity : dialect.identity(connection);
        if (!other.equals(identity)) {
            throw new IllegalStateException(
                    ("The connection is not on the queue's database: it leads to %s, and the queue is in %s."
                                    + " Rowcall did nothing with it. If the DataSource routes by tenant, make this call outside the tenant's scope")
                            .formatted(other, identity));
        }
        urls.add(url);
    }

    /** Without the properties that Rowcall gives the connections outside the pool, which some drivers write into the URL. */
    private List<String> parts(String url) {
        Set<String> added = dialect.unpooledProperties(url).keySet();
        return Stream.of(url.split("[?&]"))
                .filter(part -> !added.contains(part.split("=", 2)[0]))
                .toList();
    }

    static String url(Connection connection) throws SQLException {
        return String.valueOf(connection.getMetaData().getURL());
    }
}
