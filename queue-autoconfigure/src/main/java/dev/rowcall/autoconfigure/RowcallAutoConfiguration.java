package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInterceptor;
import dev.rowcall.JobQueue;
import dev.rowcall.engine.Engine;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.Traces;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.listener.FailureEvents;
import dev.rowcall.listener.ListenerRegistry;
import dev.rowcall.payload.Payloads;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.store.schema.SchemaPart;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import dev.rowcall.task.ThreadScheduler;
import dev.rowcall.testing.TestJobQueue;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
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
    // One line for each feature that belongs to the application, as in QueueDatabase for the others.
    dev.rowcall.newsletter.autoconfigure.NewsletterConfiguration.class,
    dev.rowcall.events.EventJobs.class,
    dev.rowcall.forward.Outbox.class,
    ActuatorConfiguration.class,
    ConsoleConfiguration.class
})
public final class RowcallAutoConfiguration {

    @Bean
    QueueDataSource rowcallQueueDataSource(ListableBeanFactory beans, RowcallProperties properties) {
        return new QueueDataSource(beans, properties.datasource().bean());
    }

    @Bean
    @DependsOnDatabaseInitialization
    Storage rowcallStorage(
            QueueDataSource dataSource, RowcallProperties properties, ObjectProvider<SchemaPart> ofFeatures) {
        return new Storage(
                dataSource.pool(),
                properties,
                Stream.concat(Stream.of(JobTable.SCHEMA), ofFeatures.orderedStream())
                        .toList());
    }

    @Bean
    Database rowcallDatabase(Storage storage) {
        return storage.database();
    }

    @Bean
    QueueDatabase rowcallQueueDatabase(
            Storage storage, RowcallProperties properties, ListableBeanFactory beans, Environment environment) {
        String threadName = "rowcall-worker-";
        return new QueueDatabase(
                storage,
                properties,
                new QueueDatabase.Application(
                        new Payloads(beans.getBeanProvider(JsonMapper.class).getIfUnique(JsonMapper::shared)),
                        // Looked up on first use, since an interceptor may itself need the JobQueue.
                        SingletonSupplier.of(() -> beans.getBeanProvider(JobInterceptor.class)
                                .orderedStream()
                                .toList())::obtain,
                        beans.getBeanProvider(Traces.class).getIfAvailable(() -> Map::of),
                        beans.getBeanProvider(Scheduler.class).getIfAvailable(ThreadScheduler::new),
                        Threading.VIRTUAL.isActive(environment)
                                ? new VirtualThreadTaskExecutor(threadName).getVirtualThreadFactory()
                                : daemonThreads(threadName),
                        beans.getBeanProvider(QueueTable.class).stream().toList()));
    }

    @Bean
    Jobs rowcallJobs(QueueDatabase database) {
        return database.jobs();
    }

    @Bean
    Engine rowcallEngine(Jobs jobs) {
        return jobs.engine();
    }

    @Bean
    JobQueue rowcallJobQueue(QueueDatabase database) {
        return database.api(JobQueue.class);
    }

    @Bean
    JobAdmin rowcallJobAdmin(QueueDatabase database) {
        return database.api(JobAdmin.class);
    }

    @Bean
    ResultsLifecycle rowcallResultsLifecycle(QueueDatabase database, Engine engine) {
        return new ResultsLifecycle(database.results(), engine.scheduler());
    }

    @Bean
    ListenerRegistry rowcallListeners(
            ConfigurableListableBeanFactory beans,
            RowcallProperties properties,
            Jobs jobs,
            QueueDataSource dataSource) {
        return new ListenerRegistry(beans, properties, jobs, dataSource::transactionManager);
    }

    @Bean
    QueueStatistics rowcallStatistics(Jobs jobs) {
        return new QueueStatistics(jobs);
    }

    @Bean
    Task rowcallStatisticsTask(QueueStatistics statistics) {
        return statistics.task();
    }

    @Bean
    Task rowcallFailureEvents(ApplicationEventPublisher publisher, Jobs jobs) {
        FailureEvents events = new FailureEvents(publisher, jobs.tables()::holdsJobs);
        jobs.engine().observe(events);
        return events.task();
    }

    @Bean
    RowcallLifecycle rowcallLifecycle(
            Jobs jobs, List<Task> tasks, ListenerRegistry listeners, ObjectProvider<TestJobQueue> testKit) {
        // The test kit does the upkeep itself, and must not race with a task that does.
        List<Task> upkeep = testKit.getIfAvailable() == null ? jobs.upkeep().tasks() : List.of();
        return new RowcallLifecycle(
                jobs.engine(),
                Stream.concat(tasks.stream(), upkeep.stream()).toList(),
                jobs.connection(),
                listeners::beforeStart);
    }

    /** A handler that ignores its interrupt must not keep the JVM from ending. */
    private static ThreadFactory daemonThreads(String name) {
        CustomizableThreadFactory threads = new CustomizableThreadFactory(name);
        threads.setDaemon(true);
        return threads;
    }
}
