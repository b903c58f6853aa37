package dev.rowcall.store.schema;

import dev.rowcall.store.Database;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.store.schema.Scripts.Version;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Ticker;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;

/**
 * Brings Rowcall's tables up to this version's scripts. Each script records itself in {@code rowcall_schema_version},
 * so it makes no difference whether Rowcall ran it or the application's migration tool did.
 */
public final class SchemaInstaller {

    private static final String VERSION_TABLE = "rowcall_schema_version";

    /** The scripts have the same rule, for those who run them with a migration tool. */
    private static final String LIVE_NODES = """
            select name from {rowcall_node} where seen_at > {now + ? ms} union select node from {rowcall_lease} where expires_at > {now}
            """;

    private static final Duration SILENCE = Duration.ofSeconds(15);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
    private static final Duration LITTLE_PATIENCE = Duration.ofSeconds(2);
    private static final Logger log = LoggerFactory.getLogger(SchemaInstaller.class);

    private final Database database;
    private final boolean patient;
    private final Scripts.Cache scripts;

    public SchemaInstaller(Database database) {
        this(database, true, new Scripts.Cache());
    }

    /** One that is not patient throws where it would wait for a lock or an older node, so that others come to their turn. */
    public SchemaInstaller(Database database, boolean patient, Scripts.Cache scripts) {
        this.scripts = scripts;
        this.database = database;
        this.patient = patient;
    }

    /** Runs the missing scripts, or stops start-up if it may not. */
    public void install(List<SchemaPart> parts, boolean mayChange, Duration lease) {
        runMissingScripts(parts, mayChange, lease);
        database.inOwnTransaction(tx -> {
            checkNoTableIsGone(tx.sql(), parts);
            database.dialect().checkTables(tx.sql());
            return true;
        });
    }

    private void runMissingScripts(List<SchemaPart> parts, boolean mayChange, Duration lease) {
        // Looking first needs no lock and no right to create anything.
        List<ClassPathResource> missing = database.inOwnTransaction(tx -> {
            if (!patient) {
                database.dialect().tune(tx.sql(), LITTLE_PATIENCE, LITTLE_PATIENCE);
            }
            return missingScripts(tx.sql(), parts);
        });
        if (missing.isEmpty()) {
            return;
        }
        String outOfDate = "Rowcall's tables in schema %s are missing or out of date"
                .formatted(database.schema().quoted());
        String runThem = "these scripts from the queue-autoconfigure jar, in order: "
                + missing.stream().map(ClassPathResource::getPath).collect(Collectors.joining(", "));
        if (!mayChange) {
            throw new StartUpException(outOfDate + ", and rowcall.initialize-schema is false.", "Run " + runThem);
        }
        try {
            awaitEndOfOlderNodes(parts, lease);
            database.dialect().changeSchema(database, sql -> missingScripts(sql, parts));
        } catch (DataAccessException error) {
            if (database.dialect().isDenied(error)) {
                throw new StartUpException(
                        outOfDate + ", and this user may not change them: " + Errors.words(error),
                        "As their owner, run " + runThem,
                        error);
            }
            throw error;
        }
    }

    public Instant installedAt(SchemaPart part, int version) {
        return database.inOwnTransaction(tx -> tx.sql()
                .first(
                        "select min(applied_at) from {rowcall_schema_version} where component = ? and version >= ?",
                        row -> row.time(1),
                        part.name(),
                        version)
                .orElseThrow());
    }

    /** Throws unless the connection may read the tables. */
    public void tryOut(Connection connection) {
        Sql.ask(connection, "select count(*) from " + database.schema().qualify("rowcall_lease") + " where id = 0");
    }

    /** Empty unless some version has a script of indexes beside its own, such as {@code jobs/4-indexes.sql}. */
    public Optional<IndexBuilds> indexBuilds(List<SchemaPart> parts, boolean mayChange) {
        List<ClassPathResource> indexScripts =
                parts.stream().flatMap(part -> scripts(part).indexes().stream()).toList();
        return indexScripts.isEmpty()
                ? Optional.empty()
                : database.dialect().indexBuilds(database, indexScripts, mayChange);
    }

    /** Such a node may just have been killed, so it waits for as long as that takes to show. */
    private void awaitEndOfOlderNodes(List<SchemaPart> parts, Duration lease) {
        Duration patience = Collections.max(List.of(lease, SILENCE)).plusSeconds(1);
        long start = System.nanoTime();
        List<String> live = olderNodes(parts);
        if (!live.isEmpty() && patient) {
            log.info(
                    "Rowcall waits up to {} s for these nodes of an older release to stop, before it upgrades its tables: {}",
                    patience.toSeconds(),
                    live);
        }
        for (; !live.isEmpty(); live = olderNodes(parts)) {
            if (!patient || System.nanoTime() - start > patience.toNanos()) {
                throw new StartUpException(
                        "Rowcall has not upgraded its tables, because nodes of an older release are still at work: "
                                + String.join(", ", live) + ".",
                        "Stop all nodes of the older release, and then start this one.");
            }
            Ticker.system().sleep(BETWEEN_LOOKS);
        }
    }

    /** The live nodes, if the missing scripts would leave them unable to work. */
    private List<String> olderNodes(List<SchemaPart> parts) {
        return database.inOwnTransaction(tx -> {
            Map<String, Version> records = installed(tx.sql());
            boolean breaks = parts.stream()
                    .anyMatch(part -> Optional.ofNullable(records.get(part.name()))
                            .filter(now -> now.number() > 0
                                    && now.number() < scripts(part).latest().compatibleFrom())
                            .isPresent());
            return breaks ? tx.sql().strings(LIVE_NODES, -SILENCE.toMillis()) : List.of();
        });
    }

    private Scripts scripts(SchemaPart part) {
        return scripts.of(database.dialect().scripts(), part);
    }

    private List<ClassPathResource> missingScripts(Sql sql, List<SchemaPart> parts) {
        // Another node may be installing. It claims a table before it creates it, so the claims are read last.
        Set<String> tables = existingTables(sql, tablesOf(parts));
        Map<String, Version> records = installed(sql);
        List<ClassPathResource> missing = new ArrayList<>();
        for (SchemaPart part : parts) {
            Version installed = records.get(part.name());
            if (installed == null) {
                checkNoTableIsTaken(part, tables);
            }
            // A script that cannot run in one transaction first records version 0, which says that the tables are ours.
            if (installed == null || (installed.number() == 0 && installed.compatibleFrom() > 0)) {
                missing.addAll(scripts(part).fresh());
                continue;
            }
            int latest = scripts(part).latest().number();
            if (installed.compatibleFrom() > latest) {
                throw new StartUpException(
                        "Rowcall's %s tables are at version %d, which needs a newer Rowcall than this one (version %d)."
                                .formatted(part.name(), installed.number(), latest),
                        "Deploy the Rowcall version that upgraded the tables, or a later one.");
            }
            missing.addAll(scripts(part).after(installed.number()));
        }
        return missing;
    }

    private void checkNoTableIsTaken(SchemaPart part, Set<String> tables) {
        for (String table : part.tables()) {
            if (tables.contains(table)) {
                throw new StartUpException(
                        "The table %s exists, but Rowcall did not create it, and leaves it as it is."
                                .formatted(database.schema().qualify(table)),
                        "Set rowcall.schema to keep Rowcall's tables in another schema." + part.ifTaken());
            }
        }
    }

    /** Only once no script is missing, since a script may hide a table while it changes it. */
    private void checkNoTableIsGone(Sql sql, List<SchemaPart> parts) {
        Set<String> tables = existingTables(sql, tablesOf(parts));
        for (SchemaPart part : parts) {
            for (String table : part.tables()) {
                if (!tables.contains(table)) {
                    throw new StartUpException(
                            "The table %s is gone, although %s records that it was created."
                                    .formatted(database.schema().qualify(table), VERSION_TABLE),
                            "Restore it. To start afresh, drop all of Rowcall's tables and functions.");
                }
            }
        }
    }

    /** By the name of the part. */
    private Map<String, Version> installed(Sql sql) {
        if (!existingTables(sql, List.of(VERSION_TABLE)).contains(VERSION_TABLE)) {
            return Map.of();
        }
        return sql
                .query(
                        "select component, max(version), max(compatible_from) from {rowcall_schema_version} group by component",
                        row -> Map.entry(row.text(1), new Version(row.integer(2), row.integer(3))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static List<String> tablesOf(List<SchemaPart> parts) {
        return parts.stream().flatMap(part -> part.tables().stream()).toList();
    }

    /** Those of these, and perhaps others. */
    private Set<String> existingTables(Sql sql, List<String> names) {
        return database.dialect().existingTables(sql, names).orElseGet(() -> allTables(sql));
    }

    private Set<String> allTables(Sql sql) {
        String schema = database.schema().name();
        Set<String> names = new HashSet<>();
        try (ResultSet tables = tablesIn(sql.connection().getMetaData(), schema)) {
            while (tables.next()) {
                // H2 gives no name for a table that is being dropped.
                String name = tables.getString("TABLE_NAME");
                // The schema was a pattern, in which _ matches any character.
                if (name != null
                        && schema.equals(Objects.requireNonNullElse(
                                tables.getString("TABLE_SCHEM"), String.valueOf(tables.getString("TABLE_CAT"))))) {
                    names.add(name.toLowerCase(Locale.ROOT));
                }
            }
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
        return names;
    }

    /** A driver may call a schema a catalog. H2 fails to match a pattern, even {@code %}, with a table that is being dropped. */
    private static ResultSet tablesIn(DatabaseMetaData database, String schema) throws SQLException {
        return database.getTables(database.supportsSchemasInDataManipulation() ? null : schema, schema, null, null);
    }
}
