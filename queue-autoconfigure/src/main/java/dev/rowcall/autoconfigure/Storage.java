package dev.rowcall.autoconfigure;

import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.Platform;
import dev.rowcall.store.schema.PersistenceUnit;
import dev.rowcall.store.schema.SchemaInstaller;
import dev.rowcall.store.schema.SchemaPart;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.springframework.util.function.SingletonSupplier;

/** The database with Rowcall's tables installed, and the persistence unit on it. */
final class Storage implements AutoCloseable {

    private final Database database;
    private final DedicatedConnection connection;
    private final SessionFactory sessions;
    private final Optional<IndexBuilds> indexBuilds;

    Storage(DataSource pool, RowcallProperties properties, List<SchemaPart> parts) {
        List<Class<?>> entities =
                parts.stream().flatMap(part -> part.entities().stream()).toList();
        boolean offline = Platforms.isTrainingWithoutDatabase(pool);
        Platform platform = offline
                ? Platform.assumed(Platforms.dialect(Platforms.assumedProduct(pool)))
                : Platforms.detect(
                        pool, properties.schema(), properties.datasource().singleWriter());
        SingletonSupplier<SessionFactory> unit = SingletonSupplier.of(() -> offline
                ? PersistenceUnit.createOffline(pool, platform, entities, Platforms.assumedProduct(pool))
                : PersistenceUnit.create(pool, platform, entities));
        database = new Database(
                pool,
                UnpooledConnections.beside(pool, properties.datasource(), platform.dialect()),
                platform,
                unit::obtain,
                properties.statementTimeout());
        SchemaInstaller installer = new SchemaInstaller(database);
        if (!offline) {
            installer.install(parts, properties.initializeSchema(), properties.lease());
        }
        indexBuilds = installer.indexBuilds(parts, properties.initializeSchema());
        platform.encoding().check(properties.node());
        if (!offline && properties.worker().enabled()) {
            UnpooledConnections.tryOut(database);
        }
        sessions = unit.obtain();
        connection = new DedicatedConnection(database, properties.lease());
    }

    /** When that version's script was run. */
    Instant installedAt(SchemaPart part, int version) {
        return database.isOffline() ? Instant.EPOCH : new SchemaInstaller(database).installedAt(part, version);
    }

    Database database() {
        return database;
    }

    DedicatedConnection connection() {
        return connection;
    }

    Optional<IndexBuilds> indexBuilds() {
        return indexBuilds;
    }

    @Override
    public void close() {
        database.secondConnection().close();
        sessions.close();
    }
}
