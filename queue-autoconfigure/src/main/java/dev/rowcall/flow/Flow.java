package dev.rowcall.flow;

import dev.rowcall.JobContext;
import dev.rowcall.JobQueue;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Task;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.JobReader;
import dev.rowcall.job.JobTable;
import dev.rowcall.store.Admission;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.QueueTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts the features together, and is what the rest of the library sees of them. */
public final class Flow {

    /**
     * What the features are built from.
     *
     * @param connection the one outside the pool, for what must go on while handlers hold every pooled connection
     */
    public record Parts(
            Database database,
            DedicatedConnection connection,
            Engine engine,
            JobTable table,
            Enqueuer enqueuer,
            JobReader reader,
            Duration retention,
            boolean requireTransaction) {}

    private final Pauses pauses = new Pauses();
    private final Database database;
    private final Schedules schedules;
    private final Topics topics;
    private final ProgressReports progress;
    private final Groups groups;
    private final Successors successors;
    private final JobQueue jobs;
    private final Map<String, Limits> limits = new ConcurrentHashMap<>();
    private final List<Task> tasks = new ArrayList<>();

    public Flow(Parts parts, Predicate<String> isJobQueue) {
        database = parts.database();
        Engine engine = parts.engine();
        boolean worker = engine.settings().worker();
        OrderKeys orderKeys = new OrderKeys(engine);
        groups = new Groups(engine);
        successors = new Successors(database, orderKeys, groups, worker);
        parts.table().onSettled(successors::after);
        Submissions submissions = new Submissions(
                database, parts.enqueuer(), groups, successors, new TransactionRequirement(parts.requireTransaction()));
        Cancellations cancellations = new Cancellations(parts.connection(), engine, successors, isJobQueue);
        schedules = new Schedules(database, parts.connection(), parts.enqueuer(), submissions);
        parts.table().limitRetries(schedules::untilNextTick);
        topics = new Topics(database, parts.enqueuer(), submissions);
        progress = new ProgressReports(parts.connection(), isJobQueue);
        jobs = new DatabaseJobQueue(
                database,
                parts.reader(),
                submissions,
                new Retries(engine, groups),
                cancellations,
                groups,
                schedules,
                topics);
        tasks.addAll(successors.tasks());
        if (worker) {
            PassedOverJobs passedOver = new PassedOverJobs(database, engine, isJobQueue);
            engine.observe(passedOver);
            tasks.addAll(List.of(passedOver.task(), cancellations.task(), schedules.task(), progress.task()));
            tasks.addAll(new FlowPurgeTasks(database, parts.retention()).tasks());
        }
    }

    public JobQueue jobs() {
        return jobs;
    }

    public List<Task> tasks() {
        return List.copyOf(tasks);
    }

    /** What each claim of a queue must pass. */
    public List<Admission> admissions(
            String queue, QueueTable table, @Nullable Rate rate, @Nullable Integer globalConcurrency) {
        List<Admission> admissions = new ArrayList<>(List.of(pauses));

        if (globalConcurrency != null) {
            admissions.add(new GlobalConcurrency(table, globalConcurrency));
        }
        if (rate != null) {
            admissions.add(new RateLimit(rate));
        }
        limits.put(queue, new Limits(rate == null ? null : rate.text(), globalConcurrency));
        return admissions;
    }

    public Limits limits(String queue) {
        return limits.getOrDefault(queue, new Limits(null, null));
    }

    /** Enqueues a schedule's job as if a tick were due, and returns its id. Empty if there is no such schedule. */
    public Optional<Long> runSchedule(String name) {
        return schedules.runNow(name);
    }

    /** Lets every job go that has nothing left to wait for, on this thread and in its transaction. */
    public void releaseSuccessors() {
        successors.sweepEverything();
    }

    /** The context of the first attempt. A snooze through it applies to all of them. */
    public JobContext context(List<Attempt> attempts) {
        return new RunningJob(attempts, progress, id -> database.read(tx -> groups.followedBy(tx, id)));
    }

    /** Has this node fire the schedule of a listener's annotation. */
    public void declareSchedule(String queue, Cron cron) {
        schedules.declare(queue, cron);
    }

    public void subscribe(String topic, String queue) {
        topics.subscribe(topic, queue);
    }
}
