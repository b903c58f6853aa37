package dev.rowcall.store.standard;

import dev.rowcall.store.Database;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.HintChannels;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Scheduler;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/** A database with no partial indexes, notifications or transactional DDL.  */
public abstract class StandardDialect implements Dialect {

    private static final Pattern TIMEOUT_EXPIRED = Pattern.compile("HYT00");

    private final String product;

    protected StandardDialect(String product) {
        this.product = product;
    }

    /** A query whose one value says whether the session has uncommitted writes. */
    protected abstract String openWorkQuery();

    @Override
    public Family family() {
        return Family.STANDARD;
    }

    @Override
    public List<String> scripts() {
        return List.of(product.toLowerCase(Locale.ROOT), "standard");
    }

    @Override
    public boolean hasNetworkTimeout() {
        return false;
    }

    @Override
    public boolean isLockTimeout(Throwable error) {
        return Errors.hasSqlState(error, TIMEOUT_EXPIRED);
    }

    @Override
    public String identity(Connection connection) {
        return Sql.ask(connection, "values (database())");
    }

    @Override
    public boolean hasOpenWork(Connection connection) {
        return Boolean.parseBoolean(Sql.ask(connection, openWorkQuery()));
    }

    @Override
    public void tune(Sql sql, Duration timeout, @Nullable Duration lockWait) {
        // Such a database has no setting that lasts one transaction, and a session's would leak to the application.
    }

    @Override
    public void changeSchema(Database database, Function<Sql, List<ClassPathResource>> scripts) {
        new StandardSchemaChange(database).run(scripts);
    }

    @Override
    public HintChannels hintChannels(Database database, Scheduler scheduler) {
        return HintChannels.none(product + " has no notifications");
    }

    @Override
    public Map<String, String> unpooledProperties(String url) {
        return Map.of();
    }
}
