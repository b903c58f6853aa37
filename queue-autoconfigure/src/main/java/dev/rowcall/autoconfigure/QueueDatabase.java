package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobInterceptor;
import dev.rowcall.JobQueue;
import dev.rowcall.admin.AdminCalls;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.job.Cancellations;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Features;
import dev.rowcall.job.JobCalls;
import dev.rowcall.job.JobChanges;
import dev.rowcall.job.JobContents;
import dev.rowcall.job.JobDetails;
import dev.rowcall.job.JobPurgeTask;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.ProgressReports;
import dev.rowcall.job.Results;
import dev.rowcall.job.Traces;
import dev.rowcall.job.Upkeep;
import dev.rowcall.job.Values;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.observation.HeartbeatTask;
import dev.rowcall.payload.Payloads;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.queue.DatabaseLeaseStore;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;

/** All that belongs to one database: its engine, its features and their tasks. */
final class QueueDatabase {

    /**
     * What it takes from the application.
     *
     * @param otherTables the queue tables beside that of jobs
     */
    record Application(
            Payloads payloads,
            Supplier<List<JobInterceptor>> interceptors,
            Traces traces,
            Scheduler scheduler,
            ThreadFactory workerThreads,
            List<QueueTable> otherTables) {}

    private final Jobs jobs;
    private final Results results;
    private final List<Feature> features;

    QueueDatabase(Storage storage, RowcallProperties properties, Application application) {
        jobs = plainJobs(storage, properties, application, new Features(this::features));
        results = new Results(storage.database(), jobs.values());
        List<Feature> all = new ArrayList<>(List.of(new JobCalls(jobs, results), AdminCalls.of(jobs)));
        // One line for each feature. Workflows come first, since one that is cancelled keeps its keys and its group
        // open.
        all.add(new dev.rowcall.workflow.Workflows(jobs));
        all.add(new dev.rowcall.keys.Keys(jobs));
        all.add(new dev.rowcall.groups.Groups(jobs, properties.retention()));
        all.add(new dev.rowcall.expiry.Expiries(jobs));
        all.add(new dev.rowcall.limits.PausesAndLimits(jobs));
        all.add(new dev.rowcall.circuits.Circuits(jobs));
        all.add(new dev.rowcall.schedules.Schedules(jobs));
        all.add(new dev.rowcall.topics.Topics(jobs));
        all.add(new dev.rowcall.failures.FailureJobs(jobs));
        features = List.copyOf(all);

        HeartbeatTask heartbeat = new HeartbeatTask(
                storage.database(), jobs.engine(), jobs.features().gates()::limits);
        jobs.engine().observe(heartbeat);
        jobs.upkeep().onWorkers(heartbeat.task());
        jobs.upkeep()
                .onWorkers(new Task(
                        "purge",
                        new JobPurgeTask(jobs, properties.retention(), properties.failedRetention())::runOnce));
        storage.indexBuilds().map(IndexBuilds::task).ifPresent(jobs.upkeep()::onAllNodes);
    }

    Jobs jobs() {
        return jobs;
    }

    Results results() {
        return results;
    }

    /** {@link JobQueue} or {@link JobAdmin}. */
    <T> T api(Class<T> type) {
        return ComposedApi.of(
                type,
                features.stream().flatMap(feature -> feature.calls().stream()).toList());
    }

    private List<Feature> features() {
        return features;
    }

    private static Jobs plainJobs(
            Storage storage, RowcallProperties properties, Application application, Features features) {
        Database database = storage.database();
        JobContents contents =
                new JobContents(application.payloads(), storage.installedAt(JobTable.SCHEMA, 3), features);
        QueueTables tables = QueueTables.of(
                new JobTable(
                        contents::ofOneClaim,
                        features::follow,
                        properties.retention().isZero(),
                        properties.lease()),
                application.otherTables());
        Engine engine = engine(storage, properties, application, tables);
        JobDetails details = new JobDetails(database, features, properties);
        Cancellations cancellations = new Cancellations(storage.connection(), engine, tables::holdsJobs);
        ProgressReports progress = new ProgressReports(storage.connection(), tables::holdsJobs, engine.ticker());
        engine.observe(details);
        if (application.traces() instanceof EngineObserver spans) {
            engine.observe(spans);
        }
        Upkeep upkeep = new Upkeep(database, properties.worker().enabled());
        upkeep.onAllNodes(details.task());
        upkeep.onWorkers(cancellations.task());
        upkeep.onWorkers(progress.task());
        Enqueuer enqueuer = new Enqueuer(
                database,
                engine,
                tables,
                features,
                application.payloads(),
                application.interceptors(),
                application.traces(),
                properties.requireTransaction());
        return new Jobs(
                database,
                storage.connection(),
                engine,
                tables,
                features,
                enqueuer,
                new JobChanges(engine, features, details, cancellations),
                upkeep,
                progress,
                new Values(application.payloads(), database.encoding()),
                application.traces());
    }

    private static Engine engine(
            Storage storage, RowcallProperties properties, Application application, QueueTables tables) {
        Database database = storage.database();
        EngineSettings settings = new EngineSettings(
                Objects.requireNonNullElseGet(
                        properties.node(),
                        () -> ManagementFactory.getRuntimeMXBean().getName()),
                properties.worker().enabled(),
                properties.lease(),
                properties.pollInterval(),
                properties.worker().shutdownGrace(),
                application.workerThreads());
        HintChannel channel = properties.notifications().enabled()
                ? database.dialect()
                        .hintChannel(
                                database, ids -> database.inEngineTransaction(tx -> new JobRepository(tx).hints(ids)))
                : HintChannel.none("rowcall.notifications.enabled is false");
        return new Engine(
                settings,
                application.scheduler(),
                new DatabaseLeaseStore(database, storage.connection(), tables.all(), properties.lease()),
                channel);
    }
}
