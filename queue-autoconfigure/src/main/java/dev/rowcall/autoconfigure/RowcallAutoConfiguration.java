package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInterceptor;
import dev.rowcall.JobQueue;
import dev.rowcall.admin.BulkActions;
import dev.rowcall.admin.DatabaseJobAdmin;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.Traces;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.flow.Flow;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.JobContents;
import dev.rowcall.job.JobPurgeTask;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.listener.FailureEvents;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.newsletter.sending.Deliveries;
import dev.rowcall.observation.HeartbeatTask;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.DatabaseLeaseStore;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.JobRepository;
import dev.rowcall.store.JobTable;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.QueueTables;
import dev.rowcall.store.ScanRepository;
import dev.rowcall.store.schema.SchemaPart;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import dev.rowcall.task.ThreadScheduler;
import dev.rowcall.testing.TestJobQueue;
import dev.rowcall.workflow.Workflows;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DatabaseInitializationDependencyConfigurer;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.boot.thread.Threading;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.json.JsonMapper;

/** Puts a job queue on the application's DataSource. */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration",
            "org.springframework.boot.mail.autoconfigure.MailSenderAutoConfiguration"
        })
@ConditionalOnBean(DataSource.class)
@ConditionalOnBooleanProperty(name = "rowcall.enabled", matchIfMissing = true)
@EnableConfigurationProperties(RowcallProperties.class)
@Import({
    DatabaseInitializationDependencyConfigurer.class,
    NewsletterConfiguration.class,
    ActuatorConfiguration.class,
    ConsoleConfiguration.class
})
public final class RowcallAutoConfiguration {

    /** Looked up on first use, since an interceptor may itself need the {@link JobQueue}. */
    static Supplier<List<JobInterceptor>> interceptors(ListableBeanFactory beans) {
        return SingletonSupplier.of(() ->
                beans.getBeanProvider(JobInterceptor.class).orderedStream().toList())::obtain;
    }

    @Bean
    QueueDataSource rowcallQueueDataSource(ListableBeanFactory beans, RowcallProperties properties) {
        return new QueueDataSource(beans, properties.datasource().bean());
    }

    @Bean
    Payloads rowcallPayloads(ObjectProvider<JsonMapper> mapper) {
        return new Payloads(mapper.getIfUnique(JsonMapper::shared));
    }

    @Bean
    JobContents rowcallJobContents(Payloads payloads, Storage storage) {
        return new JobContents(payloads, storage.installedAt(SchemaPart.JOBS, 3));
    }

    @Bean
    @DependsOnDatabaseInitialization
    Storage rowcallStorage(
            QueueDataSource dataSource, RowcallProperties properties, ObjectProvider<SchemaPart> ofFeatures) {
        return new Storage(
                dataSource.pool(),
                properties,
                Stream.concat(Stream.of(SchemaPart.JOBS), ofFeatures.orderedStream())
                        .toList());
    }

    @Bean
    QueueTables rowcallQueueTables(
            JobContents contents, RowcallProperties properties, ObjectProvider<QueueTable> ofFeatures) {
        return QueueTables.of(
                new JobTable(contents::of, properties.retention().isZero(), properties.lease()),
                ofFeatures.stream().toList());
    }

    @Bean
    Engine rowcallEngine(
            Storage storage,
            QueueTables tables,
            RowcallProperties properties,
            Environment environment,
            ObjectProvider<Scheduler> scheduler) {
        Database database = storage.database();
        String threadName = "rowcall-worker-";
        EngineSettings settings = new EngineSettings(
                Objects.requireNonNullElseGet(
                        properties.node(),
                        () -> ManagementFactory.getRuntimeMXBean().getName()),
                properties.worker().enabled(),
                properties.lease(),
                properties.pollInterval(),
                properties.worker().shutdownGrace(),
                Threading.VIRTUAL.isActive(environment)
                        ? new VirtualThreadTaskExecutor(threadName).getVirtualThreadFactory()
                        : daemonThreads(threadName));
        HintChannel channel = properties.notifications().enabled()
                ? database.dialect()
                        .hintChannel(
                                database, ids -> database.inEngineTransaction(tx -> new JobRepository(tx).hints(ids)))
                : HintChannel.none("rowcall.notifications.enabled is false");
        return new Engine(
                settings,
                scheduler.getIfAvailable(ThreadScheduler::new),
                new DatabaseLeaseStore(database, storage.connection(), tables.all(), properties.lease()),
                channel);
    }

    @Bean
    Flow rowcallFlow(
            Storage storage,
            QueueTables tables,
            Engine engine,
            Payloads payloads,
            JobContents contents,
            RowcallProperties properties,
            ListableBeanFactory beans,
            ObjectProvider<Traces> traces) {
        Enqueuer enqueuer = new Enqueuer(
                engine,
                payloads,
                storage.database().encoding(),
                interceptors(beans),
                traces.getIfAvailable(() -> Map::of),
                tables);
        return new Flow(
                new Flow.Parts(storage.database(), storage.connection(), engine, tables, contents, enqueuer, payloads),
                properties.retention(),
                properties.requireTransaction());
    }

    @Bean
    JobQueue rowcallJobQueue(Flow flow) {
        return flow.jobs();
    }

    @Bean
    ResultsLifecycle rowcallResultsLifecycle(Flow flow, Engine engine) {
        return new ResultsLifecycle(flow.results(), engine.scheduler());
    }

    @Bean
    BulkActions rowcallBulkActions(Storage storage, Flow flow, RowcallProperties properties) {
        BulkActions bulk = new BulkActions(
                storage.database(), flow.changes(), properties.worker().enabled());
        flow.wakeWhileAny(ScanRepository.Stock.BULK_ACTIONS, bulk.task());
        return bulk;
    }

    @Bean
    JobAdmin rowcallJobAdmin(Storage storage, Flow flow, BulkActions bulk) {
        return new DatabaseJobAdmin(storage.database(), flow, bulk);
    }

    @Bean
    ListenerRegistry rowcallListeners(
            ConfigurableListableBeanFactory beans,
            RowcallProperties properties,
            Engine engine,
            Storage storage,
            QueueTables tables,
            Flow flow,
            QueueDataSource dataSource,
            ObjectProvider<Traces> traces) {
        Workflows workflows = new Workflows(
                storage.database(),
                tables.jobs(),
                flow.values(),
                flow.children(),
                traces.getIfAvailable(() -> Map::of));
        return new ListenerRegistry(
                beans, properties, engine, storage, tables, flow, workflows, dataSource::transactionManager);
    }

    @Bean
    @ConditionalOnBooleanProperty(name = "rowcall.newsletter.enabled", havingValue = false)
    ListenerAdapter rowcallNoDeliveries() {
        return listener -> Deliveries.checkPayload(listener, false);
    }

    @Bean
    QueueStatistics rowcallStatistics(Storage storage, QueueTables tables, Engine engine, Flow flow) {
        return new QueueStatistics(storage.database(), engine, tables, flow.gates());
    }

    @Bean
    Task rowcallStatisticsTask(QueueStatistics statistics) {
        return statistics.task();
    }

    @Bean
    Task rowcallFailureEvents(ApplicationEventPublisher publisher, QueueTables tables, Engine engine) {
        FailureEvents events = new FailureEvents(publisher, tables::holdsJobs);
        engine.observe(events);
        return events.task();
    }

    @Bean
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    Task rowcallJobPurge(Storage storage, RowcallProperties properties) {
        return new Task(
                "purge",
                new JobPurgeTask(storage.database(), properties.retention(), properties.failedRetention())::runOnce);
    }

    @Bean
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    Task rowcallHeartbeat(Storage storage, Engine engine, Flow flow) {
        HeartbeatTask heartbeat = new HeartbeatTask(storage.database(), engine, flow.gates()::limits);
        engine.observe(heartbeat);
        return heartbeat.task();
    }

    @Bean
    RowcallLifecycle rowcallLifecycle(
            Engine engine,
            Storage storage,
            Flow flow,
            BulkActions bulk,
            List<Task> tasks,
            ListenerRegistry listeners,
            ObjectProvider<NewsletterSending> sending,
            ObjectProvider<TestJobQueue> testKit) {
        List<Task> all = new ArrayList<>(tasks);
        // The test kit lets successors go itself, and must not race with a task that does.
        if (testKit.getIfAvailable() == null) {
            all.addAll(flow.tasks());
            all.add(bulk.task());
            storage.indexBuilds().map(IndexBuilds::task).ifPresent(all::add);
        }
        return new RowcallLifecycle(engine, all, storage.connection(), () -> {
            sending.ifAvailable(NewsletterSending::chooseSender);
            listeners.warnOfUnusedSettings();
        });
    }

    /** A handler that ignores its interrupt must not keep the JVM from ending. */
    private static ThreadFactory daemonThreads(String name) {
        CustomizableThreadFactory threads = new CustomizableThreadFactory(name);
        threads.setDaemon(true);
        return threads;
    }
}
