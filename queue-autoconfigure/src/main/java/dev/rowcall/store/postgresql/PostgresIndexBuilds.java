package dev.rowcall.store.postgresql;

import dev.rowcall.store.Database;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.jdbc.Schema;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.schema.Scripts;
import dev.rowcall.task.Task;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;

/**
 * Builds indexes concurrently, in the background, since such a build waits for every older snapshot. The catalog is its only
 * record and it takes no session lock, so any node can finish what another left, also through PgBouncer.
 */
final class PostgresIndexBuilds implements IndexBuilds {
    private static final Logger log = LoggerFactory.getLogger(PostgresIndexBuilds.class);

    private static final Duration LOOK_AGAIN = Duration.ofSeconds(2);
    private static final Duration LOOK_FOR_OTHERS_WORK = Duration.ofMinutes(1);
    private static final Pattern CREATE =
            Pattern.compile("(?im)^(create (?:unique )?index concurrently if not exists (\\w+)\\s+on) (\\w+)([^;]*);");

    /** Autovacuum, which has no user, gives way. Anyone else with this lock may be building, or have been killed at it. */
    private static final String BUSY = """
            select 1 from pg_locks l join pg_stat_activity a using (pid)
            where l.relation = ?::regclass and l.mode = 'ShareUpdateExclusiveLock' and a.usesysid is not null
              and a.datname = current_database()
            """;

    /** Covers the moment until a build has its lock. Two builds on one table would deadlock. */
    private static final String TAKE_TURN = """
            insert into {rowcall_lease} as l (id, queue, node, expires_at) values (-1, '', 'index builds', {now} + interval '5 seconds')
            on conflict (id) do update set expires_at = excluded.expires_at where l.expires_at < {now}
            """;

    private record Index(String name, String table, String create, String script) {}

    private final Database database;
    private final boolean mayBuild;
    private final List<Index> indexes;
    private final Task task = new Task("index-builds", this::runOnce)
            .withRoundsOfUpTo(Task.UNTIL_WOKEN)
            .withBackoff(Duration.ofSeconds(5), Duration.ofMinutes(10));
    private volatile @Nullable String missing;

    PostgresIndexBuilds(Database database, List<ClassPathResource> scripts, boolean mayBuild) {
        this.database = database;
        this.mayBuild = mayBuild;
        this.indexes = scripts.stream()
                .flatMap(script -> parse(script, database.schema()))
                .toList();
    }

    @Override
    public Task task() {
        return task;
    }

    @Override
    public Optional<String> whatIsMissing() {
        return Optional.ofNullable(missing);
    }

    /** The table is qualified here, since a search path would last only as long as a pooler's session. */
    private static Stream<Index> parse(ClassPathResource script, Schema schema) {
        return CREATE.matcher(Scripts.read(script)).results().map(found -> {
            String table = schema.qualify(found.group(3));
            return new Index(
                    schema.qualify(found.group(2)),
                    table,
                    found.group(1) + " " + table + found.group(4),
                    script.getPath());
        });
    }

    private Duration runOnce() throws SQLException {
        Index next = database.inEngineTransaction(tx -> indexes.stream()
                        .filter(index -> !isValid(tx.sql(), index))
                        .findFirst())
                .orElse(null);
        if (next == null) {
            missing = null;
            return Task.UNTIL_WOKEN;
        }
        if (!mayBuild) {
            boolean known = missing != null;
            missing = "the index %s is missing or invalid. Drop it if it exists, and run %s"
                    .formatted(next.name(), next.script());
            if (!known) {
                log.warn("Rowcall works, but more slowly, because {}", missing);
            }
            return LOOK_FOR_OTHERS_WORK;
        }
        missing = "the index %s is being built, which waits for all older transactions".formatted(next.name());
        if (database.inEngineTransaction(tx -> takeTurn(tx.sql(), next))) {
            build(next);
        }
        return LOOK_AGAIN;
    }

    private static boolean isValid(Sql sql, Index index) {
        return sql.exists("select 1 from pg_index where indexrelid = to_regclass(?) and indisvalid", index.name());
    }

    /** The index is looked at again last, since another node's build may have just ended. */
    private static boolean takeTurn(Sql sql, Index index) {
        return !sql.exists(BUSY, index.table()) && !isValid(sql, index) && sql.update(TAKE_TURN) == 1;
    }

    private void build(Index index) throws SQLException {
        log.info("Building the index {} in the background", index.name());
        try (Connection connection = database.connectUnpooled();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            connection.setNetworkTimeout(Runnable::run, 0);
            boolean ownSession = !Sessions.isShared(connection, database);
            try {
                if (ownSession) {
                    statement.execute("set statement_timeout = 0; set lock_timeout = 0");
                }
                // A build that was cut short leaves an invalid index, which IF NOT EXISTS would take for done.
                statement.execute("drop index concurrently if exists " + index.name());
                statement.execute(index.create());
            } finally {
                if (ownSession && !connection.isClosed()) {
                    statement.execute("reset statement_timeout; reset lock_timeout");
                }
            }
        }
    }
}
