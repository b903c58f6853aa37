package dev.rowcall.store;

import dev.rowcall.store.jdbc.CallerTransactions;
import dev.rowcall.store.jdbc.CallerTransactions.Caller;
import dev.rowcall.store.jdbc.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * Finds out which database a caller's transaction is on, by asking its connection. So it makes no difference what has
 * routed that. Until a second database is registered it is not in use, and the DataSource alone says it.
 */
public final class Locator {

    /** What a URL has been seen to lead to. A product that Rowcall does not support has no dialect. */
    private record Seen(Optional<Dialect> dialect, String server) {}

    private final Function<String, Optional<Dialect>> dialects;
    private final Map<String, Seen> seen = new ConcurrentHashMap<>();
    private final Set<String> registered = ConcurrentHashMap.newKeySet();
    private volatile boolean inUse;

    /** The function takes a database's product name. */
    public Locator(Function<String, Optional<Dialect>> dialects) {
        this.dialects = dialects;
    }

    public void use() {
        inUse = true;
    }

    public boolean isInUse() {
        return inUse;
    }

    /** Those of the transactions that this thread has open or, if there are none, has just committed. */
    public Set<Location> ofTransactions() {
        return callers().stream().map(caller -> ask(caller, this::locate)).collect(Collectors.toSet());
    }

    /** Where it leads for this thread. Empty if it is a pool, which leads to one place for all. */
    public Optional<Location> ofRouting(DataSource dataSource) {
        if (!(dataSource instanceof AbstractDataSource || dataSource instanceof DelegatingDataSource)) {
            return Optional.empty();
        }
        try (Connection connection = dataSource.getConnection()) {
            return Optional.of(locate(connection));
        } catch (SQLException error) {
            throw Sql.translate(error);
        } catch (IllegalStateException noTenant) {
            return Optional.empty();
        }
    }

    /** The same place, after more DataSources have been registered. */
    public Location again(Location before) {
        return new Location(before.url(), urlsOf(before.url(), before.server()), before.server(), before.schema());
    }

    void register(Platform platform) {
        seen.put(platform.url(), new Seen(Optional.of(platform.dialect()), platform.server()));
        registered.add(platform.url());
    }

    /** The caller's transaction on that server. Of several, the one that is in its home. */
    @Nullable
    Caller callerOn(Platform platform) {
        List<Caller> there = callers().stream()
                .filter(caller -> ask(caller, this::urlsOf).contains(platform.url()))
                .toList();
        if (there.size() <= 1) {
            return there.isEmpty() ? null : there.get(0);
        }
        return there.stream()
                .filter(caller -> ask(caller, this::locate).schema().equals(platform.home()))
                .findFirst()
                .orElse(null);
    }

    private List<Caller> callers() {
        List<Caller> all = CallerTransactions.onAnyDataSource(this::hasOpenWork);
        List<Caller> open = all.stream().filter(Caller::inTransaction).toList();
        return open.isEmpty() ? all : open;
    }

    /** An empty transaction must stay so, since that is the only sign that it may have been committed. */
    private <T> T ask(Caller caller, Function<Connection, T> question) {
        T answer = question.apply(caller.connection());
        try {
            if (caller.mayBeOver() && hasOpenWork(caller.connection())) {
                caller.connection().rollback();
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
        return answer;
    }

    private boolean hasOpenWork(Connection connection) {
        try {
            return dialects.apply(connection.getMetaData().getDatabaseProductName())
                    .map(dialect -> dialect.hasOpenWork(connection))
                    .orElse(true);
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    private Location locate(Connection connection) {
        try {
            Seen server = see(connection);
            String schema =
                    server.dialect().isEmpty() ? null : server.dialect().get().currentSchema(connection);
            return new Location(
                    DatabaseIdentity.url(connection),
                    urlsOf(connection),
                    server.server(),
                    Objects.toString(schema, ""));
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    private Set<String> urlsOf(Connection connection) {
        try {
            return urlsOf(DatabaseIdentity.url(connection), see(connection).server());
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    /** A URL that is registered goes first, since copies of a server give the same name. */
    private Set<String> urlsOf(String url, String server) {
        return registered.contains(url)
                ? Set.of(url)
                : registered.stream()
                        .filter(other ->
                                Objects.requireNonNull(seen.get(other)).server().equals(server))
                        .collect(Collectors.toSet());
    }

    private Seen see(Connection connection) throws SQLException {
        String url = DatabaseIdentity.url(connection);
        Seen known = seen.get(url);
        if (known == null) {
            String product = connection.getMetaData().getDatabaseProductName();
            Optional<Dialect> dialect = dialects.apply(product);
            known = new Seen(dialect, dialect.map(its -> its.server(connection)).orElse("a database on " + product));
            seen.put(url, known);
        }
        return known;
    }
}
