package dev.rowcall.store.schema;

import dev.rowcall.store.Database;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.task.Errors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;

/**
 * Brings Rowcall's tables up to this version's scripts. Each script records itself in {@code rowcall_schema_version},
 * so it makes no difference whether Rowcall ran it or the application's migration tool did.
 */
public final class SchemaInstaller {

    private static final Pattern RECORD = Pattern.compile("(\\d+), (\\d+)\\);\\s*\\z");
    private static final String VERSION_TABLE = "rowcall_schema_version";

    /** What a script may add to a table's name while it changes that table. */
    private static final String UPGRADING = "_upgrading";

    /** A script that cannot run in one transaction first records version 0, which says that the tables are ours. */
    private record Installed(int version, int compatibleFrom) {
        static final Installed NOTHING = new Installed(0, 0);
    }

    private final Database database;

    public SchemaInstaller(Database database) {
        this.database = database;
    }

    public static String read(ClassPathResource script) {
        try {
            return script.getContentAsString(StandardCharsets.UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Runs the missing scripts, or stops start-up if it may not. */
    public void install(List<SchemaPart> parts, boolean mayChange) {
        runMissingScripts(parts, mayChange);
        database.inOwnTransaction(tx -> {
            checkNoTableIsGone(tx.sql(), parts);
            database.dialect().checkTables(tx.sql());
            return true;
        });
    }

    private void runMissingScripts(List<SchemaPart> parts, boolean mayChange) {
        // Looking first needs no lock and no right to create anything.
        List<ClassPathResource> missing = database.inOwnTransaction(tx -> missingScripts(tx.sql(), parts));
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
            database.dialect().changeSchema(database, sql -> {
                checkNoTableIsGone(sql, parts);
                return missingScripts(sql, parts);
            });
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
                        "select applied_at from {rowcall_schema_version} where component = ? and version = ?",
                        row -> row.time(1),
                        part.name(),
                        version)
                .orElseThrow());
    }

    /** Throws unless the connection may read the tables. */
    public void tryOut(Connection connection) {
        Sql.ask(connection, "select count(*) from " + database.schema().qualify("rowcall_lease") + " where id = 0");
    }

    /** Empty unless some version has a script of indexes beside its own, such as {@code jobs/3-indexes.sql}. */
    public Optional<IndexBuilds> indexBuilds(List<SchemaPart> parts, boolean mayChange) {
        List<ClassPathResource> indexScripts = parts.stream()
                .flatMap(part -> IntStream.rangeClosed(compatibleFrom(part), latest(part))
                        .mapToObj(version -> scripts(part, version + "-indexes")))
                .flatMap(List::stream)
                .toList();
        return indexScripts.isEmpty()
                ? Optional.empty()
                : database.dialect().indexBuilds(database, indexScripts, mayChange);
    }

    /** What the latest script records in its last statement. */
    private int compatibleFrom(SchemaPart part) {
        return scripts(part, latest(part)).stream()
                .flatMap(script -> RECORD.matcher(read(script)).results())
                .mapToInt(record -> Integer.parseInt(record.group(2)))
                .max()
                .orElseThrow();
    }

    /** A database's scripts begin at the version with which it was first supported. */
    private int latest(SchemaPart part) {
        IntPredicate exists = version -> !scripts(part, version).isEmpty();
        return IntStream.rangeClosed(1, 1_000)
                .dropWhile(exists.negate())
                .takeWhile(exists)
                .max()
                .orElse(0);
    }

    private List<ClassPathResource> missingScripts(Sql sql, List<SchemaPart> parts) {
        // Another node may be installing. It claims a table before it creates it, so the claims are read last.
        Set<String> tables = existingTables(sql);
        Map<String, Installed> records = installed(sql);
        List<ClassPathResource> missing = new ArrayList<>();
        for (SchemaPart part : parts) {
            Installed installed = records.getOrDefault(part.name(), Installed.NOTHING);
            if (!records.containsKey(part.name())) {
                checkNoTableIsTaken(part, tables);
            }
            int latest = latest(part);
            if (installed.compatibleFrom() > latest) {
                throw new StartUpException(
                        "Rowcall's %s tables are at version %d, which needs a newer Rowcall than this one (version %d)."
                                .formatted(part.name(), installed.version(), latest),
                        "Deploy the Rowcall version that upgraded the tables, or a later one.");
            }
            IntStream.rangeClosed(installed.version() + 1, latest).forEach(next -> missing.addAll(scripts(part, next)));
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

    /** Only under the schema's lock, or once no script is missing: H2 lists a table that a script is renaming under neither name. */
    private void checkNoTableIsGone(Sql sql, List<SchemaPart> parts) {
        Map<String, Installed> records = installed(sql);
        Set<String> tables = existingTables(sql);
        for (SchemaPart part : parts) {
            boolean created =
                    records.getOrDefault(part.name(), Installed.NOTHING).version() > 0;
            for (String table : part.tables()) {
                if (created && !tables.contains(table) && !tables.contains(table + UPGRADING)) {
                    throw new StartUpException(
                            "The table %s is gone, although %s records that it was created."
                                    .formatted(database.schema().qualify(table), VERSION_TABLE),
                            "Restore it. To start afresh, drop all of Rowcall's tables and functions.");
                }
            }
        }
    }

    /** By the name of the part. */
    private Map<String, Installed> installed(Sql sql) {
        if (!existingTables(sql).contains(VERSION_TABLE)) {
            return Map.of();
        }
        return sql
                .query(
                        "select component, max(version), max(compatible_from) from {rowcall_schema_version} group by component",
                        row -> Map.entry(row.text(1), new Installed(row.integer(2), row.integer(3))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private Set<String> existingTables(Sql sql) {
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

    private List<ClassPathResource> scripts(SchemaPart part, Object name) {
        return database.dialect().scripts().stream()
                .map(folder ->
                        new ClassPathResource("dev/rowcall/schema/%s/%s/%s.sql".formatted(folder, part.name(), name)))
                .filter(ClassPathResource::exists)
                .toList();
    }
}
