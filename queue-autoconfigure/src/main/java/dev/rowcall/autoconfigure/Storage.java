package dev.rowcall.autoconfigure;

import dev.rowcall.job.JobContents;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.suppression.UnsubscribeLinks;
import dev.rowcall.newsletter.table.Mails;
import dev.rowcall.newsletter.table.NewsletterDefaults;
import dev.rowcall.newsletter.table.RecipientTable;
import dev.rowcall.newsletter.table.RowcallNewsletter;
import dev.rowcall.newsletter.table.RowcallRecipient;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.JobTable;
import dev.rowcall.store.Platform;
import dev.rowcall.store.QueueTables;
import dev.rowcall.store.RowcallJob;
import dev.rowcall.store.schema.PersistenceUnit;
import dev.rowcall.store.schema.SchemaInstaller;
import dev.rowcall.store.schema.SchemaPart;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** The database with Rowcall's tables installed, and the persistence unit on it. */
final class Storage implements AutoCloseable {

    private final boolean offline;
    private final Database database;
    private final DedicatedConnection connection;
    private final SessionFactory sessions;
    private final Optional<IndexBuilds> indexBuilds;
    private final JobTable jobs;
    private final @Nullable RecipientTable recipients;

    Storage(DataSource pool, RowcallProperties properties, JobContents contents, Supplier<Optional<String>> baseUrl) {
        RowcallProperties.Newsletter newsletter = properties.newsletter();
        List<Class<?>> entities = newsletter.enabled()
                ? List.of(RowcallJob.class, RowcallNewsletter.class, RowcallRecipient.class)
                : List.of(RowcallJob.class);
        offline = Platforms.isTrainingWithoutDatabase(pool);
        Platform platform = offline
                ? Platform.assumed(Platforms.dialect(Platforms.assumedProduct(pool)))
                : Platforms.detect(pool, properties.schema());
        SingletonSupplier<SessionFactory> unit = SingletonSupplier.of(() -> offline
                ? PersistenceUnit.createOffline(pool, platform.schema(), entities, Platforms.assumedProduct(pool))
                : PersistenceUnit.create(pool, platform.schema(), entities));
        database = new Database(
                pool,
                UnpooledConnections.beside(pool, properties.datasource(), platform.dialect()),
                platform,
                unit::obtain,
                properties.statementTimeout());
        SchemaInstaller installer = new SchemaInstaller(database);
        List<SchemaPart> parts =
                newsletter.enabled() ? List.of(SchemaPart.JOBS, RecipientTable.SCHEMA) : List.of(SchemaPart.JOBS);
        if (!offline) {
            installer.install(parts, properties.initializeSchema());
        }
        indexBuilds = installer.indexBuilds(parts, properties.initializeSchema());
        platform.encoding().check(properties.node());
        if (!offline && properties.worker().enabled()) {
            UnpooledConnections.tryOut(database);
        }
        sessions = unit.obtain();
        connection = new DedicatedConnection(database, properties.lease());
        jobs = new JobTable(contents::of, properties.retention().isZero(), properties.lease());
        recipients = newsletter.enabled()
                ? new RecipientTable(
                        new Mails(
                                new NewsletterDefaults(newsletter.subject(), newsletter.from()),
                                offline
                                        ? UnsubscribeLinks.withPassingKey(baseUrl)
                                        : UnsubscribeLinks.withStoredKey(database, baseUrl)),
                        newsletter.staleAfter())
                : null;
    }

    /** Whether this is a training run with no database, in which nothing may be stored. */
    boolean isOffline() {
        return offline;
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

    JobTable jobs() {
        return jobs;
    }

    Optional<RecipientTable> recipients() {
        return Optional.ofNullable(recipients);
    }

    Mails mails() {
        return recipients().orElseThrow().mails();
    }

    QueueTables tables() {
        return new QueueTables(jobs, recipients == null ? Map.of() : Map.of(Newsletters.QUEUE, recipients));
    }

    @Override
    public void close() {
        sessions.close();
    }
}
