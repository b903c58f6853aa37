package dev.rowcall.autoconfigure;

import dev.rowcall.JobInterceptor;
import dev.rowcall.admin.AdminCalls;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.Observers;
import dev.rowcall.engine.Workforce;
import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.inspect.Diagnostics;
import dev.rowcall.inspect.QueueStatistics;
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
import dev.rowcall.job.RunningDatabase;
import dev.rowcall.job.TableFeature;
import dev.rowcall.job.Traces;
import dev.rowcall.job.Upkeep;
import dev.rowcall.job.Values;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.listener.DatabaseListeners;
import dev.rowcall.listener.Registrations;
import dev.rowcall.observation.HeartbeatTask;
import dev.rowcall.payload.Payloads;
import dev.rowcall.settings.Retentions;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.queue.DatabaseLeaseStore;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.task.Scheduler;
import dev.rowcall.task.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.springframework.transaction.PlatformTransactionManager;

/** Builds all that belongs to one database: its engine, its features and their tasks. */
final class QueueDatabase {

    /** What all databases take from the application, and share. */
    record Application(
            RowcallProperties properties,
            Retentions retentions,
            EngineSettings settings,
            Payloads payloads,
            Supplier<List<JobInterceptor>> interceptors,
            Traces traces,
            List<TableFeature> withTables,
            Workforce workforce,
            Observers observers,
            Registrations listeners,
            RunningDatabase running) {}

    private final Jobs jobs;
    private final List<Feature> features;

    /** The function gives the main database from this one. */
    QueueDatabase(
            Application application,
            Storage storage,
            DatabaseRef which,
            Scheduler scheduler,
            Supplier<PlatformTransactionManager> transactions,
            UnaryOperator<Jobs> main) {
        RowcallProperties properties = application.properties();
        List<TableFeature.Opened> withTables = application.withTables().stream()
                .map(feature -> feature.open(storage.database(), which))
                .toList();
        jobs = plainJobs(
                application,
                storage,
                which,
                scheduler,
                withTables.stream().map(TableFeature.Opened::table).toList());
        QueueStatistics statistics = new QueueStatistics(jobs, main.apply(jobs));
        List<Feature> all = new ArrayList<>(List.of(
                new JobCalls(jobs, new Results(storage.database(), jobs.values())),
                AdminCalls.of(jobs),
                new DatabaseListeners(jobs, application.listeners(), application.running(), transactions),
                statistics,
                new Diagnostics(jobs, statistics)));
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
        all.add(new dev.rowcall.checkpoints.Checkpoints(jobs));
        // The last with rows that go with a job, since an erasure finds all others through its own.
        all.add(new dev.rowcall.tags.Tags(jobs));
        withTables.forEach(opened -> all.add(opened.feature().apply(jobs)));
        features = List.copyOf(all);

        HeartbeatTask heartbeat = new HeartbeatTask(
                storage.database(), jobs.engine(), jobs.features().gates()::limits);
        jobs.engine().observe(heartbeat);
        jobs.engine().observe(application.observers());
        jobs.upkeep().onWorkers(heartbeat.task());
        jobs.upkeep().nowAndThen(new Task("purge", new JobPurgeTask(jobs, application.retentions())::runOnce));
        storage.indexBuilds().map(IndexBuilds::task).ifPresent(builds -> {
            jobs.upkeep().onAllNodes(builds);
            jobs.upkeep().nowAndThen(builds);
        });
    }

    Jobs jobs() {
        return jobs;
    }

    private List<Feature> features() {
        return features;
    }

    private Jobs plainJobs(
            Application application,
            Storage storage,
            DatabaseRef which,
            Scheduler scheduler,
            List<QueueTable> otherTables) {
        RowcallProperties properties = application.properties();
        Features hooks = new Features(this::features);
        Database database = storage.database();
        JobContents contents = new JobContents(application.payloads(), storage.installedAt(), hooks);
        QueueTables tables = QueueTables.of(
                new JobTable(
                        contents::ofOneClaim, hooks::follow, application.retentions()::deletesDone, properties.lease()),
                otherTables);
        Engine engine = new Engine(
                application.settings(),
                scheduler,
                new DatabaseLeaseStore(database, storage.connection(), tables.all(), properties.lease()),
                storage.server()
                        .hints()
                        .of(
                                database,
                                scheduler,
                                ids -> database.inEngineTransaction(tx -> new JobRepository(tx).hints(ids))),
                which,
                application.workforce());
        JobDetails details = new JobDetails(
                database, hooks, application.retentions(), properties.worker().enabled());
        Cancellations cancellations = new Cancellations(storage.connection(), engine, tables::holdsJobs);
        ProgressReports progress = new ProgressReports(storage.connection(), tables::holdsJobs, engine.ticker());
        engine.observe(details);
        engine.observe(cancellations);
        Upkeep upkeep = new Upkeep(database, storage.connection(), engine, tables);
        upkeep.onAllNodes(details.task());
        upkeep.nowAndThen(details.task());
        upkeep.onWorkers(cancellations.task());
        upkeep.onWorkers(progress.task());
        Enqueuer enqueuer = new Enqueuer(
                database,
                engine,
                tables,
                hooks,
                application.payloads(),
                application.interceptors(),
                application.traces(),
                properties.requireTransaction());
        return new Jobs(
                database,
                storage.connection(),
                engine,
                tables,
                hooks,
                enqueuer,
                new JobChanges(engine, hooks, details, cancellations),
                upkeep,
                progress,
                new Values(application.payloads(), database.encoding()),
                application.traces(),
                storage.installedAt());
    }
}
