package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInterceptor;
import dev.rowcall.JobQueue;
import dev.rowcall.PayloadCodec;
import dev.rowcall.databases.Registry;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.Observers;
import dev.rowcall.engine.Workforce;
import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.job.Databases;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.RunningDatabase;
import dev.rowcall.job.TableFeature;
import dev.rowcall.job.Traces;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.listener.FailureEvents;
import dev.rowcall.listener.ListenerRegistry;
import dev.rowcall.listener.Registrations;
import dev.rowcall.payload.Codec;
import dev.rowcall.payload.Payloads;
import dev.rowcall.settings.Retentions;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Locator;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import dev.rowcall.task.ThreadScheduler;
import dev.rowcall.testing.TestJobQueue;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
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
    // One line for each feature that belongs to the application, as in QueueDatabase for the others.
    dev.rowcall.newsletter.autoconfigure.NewsletterConfiguration.class,
    dev.rowcall.events.EventJobs.class,
    dev.rowcall.forward.Outbox.class,
    DatabasesConfiguration.class,
    ActuatorConfiguration.class,
    ConsoleConfiguration.class
})
public final class RowcallAutoConfiguration {

    @Bean
    Locator rowcallLocator() {
        return new Locator(Platforms::ifSupported);
    }

    @Bean
    QueueDataSource rowcallQueueDataSource(ListableBeanFactory beans, RowcallProperties properties, Locator locator) {
        return new QueueDataSource(beans, properties.datasource().bean(), locator::isInUse);
    }

    @Bean
    @ConditionalOnMissingBean
    Scheduler rowcallScheduler() {
        return new ThreadScheduler();
    }

    @Bean
    @DependsOnDatabaseInitialization
    Servers rowcallServers(
            RowcallProperties properties,
            ObjectProvider<TableFeature> features,
            Locator locator,
            QueueDataSource closedAfterIt) {
        return new Servers(
                properties,
                Stream.concat(
                                Stream.of(JobTable.SCHEMA),
                                features.orderedStream().map(TableFeature::schema))
                        .toList(),
                locator);
    }

    @Bean
    Storage rowcallStorage(QueueDataSource dataSource, Servers servers, Scheduler scheduler) {
        return servers.openMain(dataSource.pool(), scheduler);
    }

    @Bean
    Codec rowcallCodec(ObjectProvider<PayloadCodec> bean) {
        return new Codec(SingletonSupplier.of(() -> Optional.ofNullable(bean.getIfAvailable()))::obtain);
    }

    @Bean
    Task rowcallCodecTask(Codec codec) {
        return codec.task();
    }

    @Bean
    QueueDatabase.Application rowcallApplication(
            RowcallProperties properties,
            ListableBeanFactory beans,
            Environment environment,
            Scheduler scheduler,
            Codec codec) {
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
        Traces traces = beans.getBeanProvider(Traces.class).getIfAvailable(() -> Map::of);
        Observers observers = new Observers();
        if (traces instanceof EngineObserver spans) {
            observers.add(spans);
        }
        return new QueueDatabase.Application(
                properties,
                new Retentions(properties),
                settings,
                new Payloads(beans.getBeanProvider(JsonMapper.class).getIfUnique(JsonMapper::shared), codec),
                // Looked up on first use, since an interceptor may itself need the JobQueue.
                SingletonSupplier.of(() -> beans.getBeanProvider(JobInterceptor.class)
                        .orderedStream()
                        .toList())::obtain,
                traces,
                beans.getBeanProvider(TableFeature.class).orderedStream().toList(),
                new Workforce(scheduler, settings.workerThreads()),
                observers,
                new Registrations(),
                new RunningDatabase());
    }

    /** Those of the main database. */
    @Bean
    Jobs rowcallJobs(
            QueueDatabase.Application application, Storage storage, QueueDataSource dataSource, Scheduler scheduler) {
        DatabaseRef main = new DatabaseRef(application.properties().datasource().name(), dataSource.pool(), true);
        return new QueueDatabase(
                        application, storage, main, scheduler, dataSource::transactionManager, itself -> itself)
                .jobs();
    }

    @Bean
    Engine rowcallEngine(Jobs jobs) {
        return jobs.engine();
    }

    @Bean
    JobQueue rowcallJobQueue(Databases databases) {
        return databases.api(JobQueue.class);
    }

    @Bean
    JobAdmin rowcallJobAdmin(Databases databases) {
        return databases.api(JobAdmin.class);
    }

    @Bean
    ResultsLifecycle rowcallResultsLifecycle(Databases databases) {
        return new ResultsLifecycle(databases);
    }

    @Bean
    ListenerRegistry rowcallListeners(
            ConfigurableListableBeanFactory beans, QueueDatabase.Application application, Jobs jobs) {
        return new ListenerRegistry(beans, application.properties(), jobs, application.listeners());
    }

    @Bean
    AllQueues rowcallAllQueues(Databases databases) {
        return new AllQueues(databases);
    }

    @Bean
    Task rowcallFailureEvents(ApplicationEventPublisher publisher, Databases databases) {
        FailureEvents events = new FailureEvents(publisher, databases.main().tables()::holdsJobs);
        databases.observe(events);
        return events.task();
    }

    @Bean
    RowcallLifecycle rowcallLifecycle(
            Jobs jobs,
            Registry others,
            List<Task> tasks,
            ListenerRegistry listeners,
            ObjectProvider<TestJobQueue> testKit) {
        return new RowcallLifecycle(jobs, others, tasks, listeners::beforeStart, testKit.getIfAvailable() != null);
    }

    /** A handler that ignores its interrupt must not keep the JVM from ending. */
    private static ThreadFactory daemonThreads(String name) {
        CustomizableThreadFactory threads = new CustomizableThreadFactory(name);
        threads.setDaemon(true);
        return threads;
    }
}
