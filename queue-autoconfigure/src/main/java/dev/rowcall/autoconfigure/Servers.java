package dev.rowcall.autoconfigure;

import dev.rowcall.job.store.JobTable;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.HintChannels;
import dev.rowcall.store.Locator;
import dev.rowcall.store.Platform;
import dev.rowcall.store.Server;
import dev.rowcall.store.schema.PersistenceUnit;
import dev.rowcall.store.schema.SchemaInstaller;
import dev.rowcall.store.schema.SchemaPart;
import dev.rowcall.store.schema.Scripts;
import dev.rowcall.task.Scheduler;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.jspecify.annotations.Nullable;

/** Connects to servers, and installs Rowcall's tables on them. Servers of one product and version share a persistence unit. */
final class Servers implements AutoCloseable {

    private final RowcallProperties properties;
    private final List<SchemaPart> parts;
    private final Locator locator;
    private final Map<String, SessionFactory> units = new ConcurrentHashMap<>();
    private final Scripts.Cache scripts = new Scripts.Cache();
    private @Nullable Server main;

    Servers(RowcallProperties properties, List<SchemaPart> parts, Locator locator) {
        this.properties = properties;
        this.parts = parts;
        this.locator = locator;
    }

    Storage openMain(DataSource pool, Scheduler scheduler) {
        Platform platform = Platforms.isTrainingWithoutDatabase(pool)
                ? Platform.assumed(Platforms.dialect(Platforms.assumedProduct(pool)))
                : detect(pool);
        Server server = server(pool, platform, properties.datasource(), scheduler);
        main = server;
        Storage storage = install(server, server.root(), server.connection(), true);
        if (!platform.offline() && properties.worker().enabled()) {
            UnpooledConnections.tryOut(server.root());
        }
        unit(pool, platform);
        return storage;
    }

    /** {@code rowcall.datasource.url} and its login are for the main DataSource alone. */
    Server connect(DataSource pool, Scheduler scheduler) {
        Platform platform = detect(pool);
        unit(pool, platform);
        return server(
                pool, platform, new RowcallProperties.Datasource("other", null, null, null, null, false), scheduler);
    }

    Storage open(Server server, @Nullable String schema) {
        Platform usual = server.root().platform();
        Database database = schema == null
                ? server.root().in(usual.schema().name(), usual.home())
                : server.root().in(schema, schema);
        return install(server, database, server.connection().of(database), false);
    }

    @Override
    public void close() {
        Optional.ofNullable(main).ifPresent(Server::closeConnections);
        units.values().forEach(SessionFactory::close);
    }

    private Platform detect(DataSource pool) {
        return Platforms.detect(
                pool, properties.schema(), properties.datasource().singleWriter());
    }

    private Server server(
            DataSource pool, Platform platform, RowcallProperties.Datasource overrides, Scheduler scheduler) {
        Database root = new Database(
                pool,
                UnpooledConnections.beside(pool, overrides, platform.dialect()),
                platform,
                () -> unit(pool, platform),
                properties.statementTimeout(),
                locator);
        return new Server(
                root,
                new DedicatedConnection(root, properties.lease()),
                properties.notifications().enabled()
                        ? platform.dialect().hintChannels(root, scheduler)
                        : HintChannels.none("rowcall.notifications.enabled is false"));
    }

    private Storage install(Server server, Database database, DedicatedConnection connection, boolean patient) {
        SchemaInstaller installer = new SchemaInstaller(database, patient, scripts);
        if (!database.isOffline()) {
            installer.install(parts, properties.initializeSchema(), properties.lease());
        }
        database.encoding().check(properties.node());
        return new Storage(
                server,
                database,
                connection,
                installer.indexBuilds(parts, properties.initializeSchema()),
                database.isOffline() ? Instant.EPOCH : installer.installedAt(JobTable.SCHEMA, 3));
    }

    private SessionFactory unit(DataSource pool, Platform platform) {
        return units.computeIfAbsent(platform.product(), product -> {
            List<Class<?>> entities =
                    parts.stream().flatMap(part -> part.entities().stream()).toList();
            return platform.offline()
                    ? PersistenceUnit.createOffline(pool, platform, entities, Platforms.assumedProduct(pool))
                    : PersistenceUnit.create(pool, platform, entities);
        });
    }
}
