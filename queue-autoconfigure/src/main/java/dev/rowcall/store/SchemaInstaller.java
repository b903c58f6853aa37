package dev.rowcall.store;

import dev.rowcall.engine.Errors;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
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

    private static final Pattern NO_PRIVILEGE = Pattern.compile("42501");
    private static final String VERSION_TABLE = "rowcall_schema_version";

    /** Tables that are versioned together, and that an application can leave out together. */
    public enum Part {
        JOBS(List.of("rowcall_job", "rowcall_lease")),
        NEWSLETTER(List.of("newsletter", "newsletter_recipient"));

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<String> tables;

        Part(List<String> tables) {
            this.tables = tables;
        }

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A script that cannot run in one transaction first records version 0, which says that the tables are ours. */
    private record Installed(boolean ours, int version, int compatibleFrom) {}

    private final Database database;

    public SchemaInstaller(Database database) {
        this.database = database;
    }

    /** Runs the missing scripts, or stops start-up if it may not. */
    public void install(List<Part> parts, boolean mayChange) {
        // Looking first needs no lock and no right to create anything.
        List<ClassPathResource> missing = database.inOwnTransaction(tx -> missingScripts(tx, parts));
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
            database.dialect().changeSchema(database, tx -> missingScripts(tx, parts));
        } catch (DataAccessException error) {
            if (Errors.hasSqlState(error, NO_PRIVILEGE)) {
                throw new StartUpException(
                        outOfDate + ", and this user may not change them: " + Errors.words(error),
                        "As their owner, run " + runThem,
                        error);
            }
            throw error;
        }
    }

    /** Empty unless some version has a script of indexes beside its own, such as {@code jobs/3-indexes.sql}. */
    public Optional<IndexBuilds> indexBuilds(List<Part> parts, boolean mayChange) {
        List<ClassPathResource> indexScripts = parts.stream()
                .flatMap(part ->
                        IntStream.rangeClosed(1, latest(part)).mapToObj(version -> script(part, version + "-indexes")))
                .flatMap(Optional::stream)
                .toList();
        return indexScripts.isEmpty()
                ? Optional.empty()
                : database.dialect().indexBuilds(database, indexScripts, mayChange);
    }

    private int latest(Part part) {
        int latest = 0;
        while (script(part, latest + 1).isPresent()) {
            latest++;
        }
        return latest;
    }

    private List<ClassPathResource> missingScripts(Tx tx, List<Part> parts) {
        // Another node may be installing. It claims a table before it creates it, and records a version afterwards.
        Set<String> tables = existingTables(tx);
        List<ClassPathResource> missing = new ArrayList<>();
        for (Part part : parts) {
            Installed installed = tables.contains(VERSION_TABLE) ? installed(tx, part) : new Installed(false, 0, 0);
            checkOwnership(part, installed, tables, existingTables(tx));
            int latest = latest(part);
            if (installed.compatibleFrom() > latest) {
                throw new StartUpException(
                        "Rowcall's %s tables are at version %d, which needs a newer Rowcall than this one (version %d)."
                                .formatted(part.key(), installed.version(), latest),
                        "Deploy the Rowcall version that upgraded the tables, or a later one.");
            }
            IntStream.rangeClosed(installed.version() + 1, latest)
                    .forEach(next -> missing.add(script(part, next).orElseThrow()));
        }
        return missing;
    }

    private void checkOwnership(Part part, Installed installed, Set<String> before, Set<String> after) {
        for (String table : part.tables) {
            if (!installed.ours() && before.contains(table)) {
                throw new StartUpException(
                        "The table %s exists, but Rowcall did not create it, and leaves it as it is."
                                .formatted(database.schema().qualify(table)),
                        "Set rowcall.schema to keep Rowcall's tables in another schema."
                                + (part == Part.NEWSLETTER
                                        ? " Or set rowcall.newsletter.enabled=false to use only jobs. Or let Rowcall"
                                                + " send from these tables, on PostgreSQL, with the adoption script"
                                                + " dev/rowcall/schema/postgresql/adopt-newsletter.sql in the queue-autoconfigure jar."
                                        : ""));
            }
            if (installed.version() > 0 && !after.contains(table)) {
                throw new StartUpException(
                        "The table %s is gone, although %s records that it was created."
                                .formatted(database.schema().qualify(table), VERSION_TABLE),
                        "Restore it. To start afresh, drop all of Rowcall's tables and functions.");
            }
        }
    }

    private static Installed installed(Tx tx, Part part) {
        return tx.query(
                        "select count(*), max(version), max(compatible_from) from %s where component = ?"
                                .formatted(tx.table(VERSION_TABLE)),
                        row -> new Installed(row.getInt(1) > 0, row.getInt(2), row.getInt(3)),
                        part.key())
                .get(0);
    }

    private Set<String> existingTables(Tx tx) {
        String schema = database.schema().name();
        Set<String> names = new HashSet<>();
        try (ResultSet tables = tx.connection().getMetaData().getTables(null, schema, "%", null)) {
            while (tables.next()) {
                // The schema was a pattern, in which _ matches any character.
                if (schema.equals(tables.getString("TABLE_SCHEM"))) {
                    names.add(tables.getString("TABLE_NAME").toLowerCase(Locale.ROOT));
                }
            }
        } catch (SQLException error) {
            throw Tx.translate(error);
        }
        return names;
    }

    private Optional<ClassPathResource> script(Part part, Object name) {
        return database.dialect().scripts().stream()
                .map(folder ->
                        new ClassPathResource("dev/rowcall/schema/%s/%s/%s.sql".formatted(folder, part.key(), name)))
                .filter(ClassPathResource::exists)
                .findFirst();
    }
}
