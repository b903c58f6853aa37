package dev.rowcall.flow;

import dev.rowcall.JobContext;
import dev.rowcall.JobQueue;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Engine;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.JobContents;
import dev.rowcall.job.JobPurgeTask;
import dev.rowcall.job.Values;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.store.BelongingsRepository.Belongings;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.GroupRepository;
import dev.rowcall.store.PaceRepository;
import dev.rowcall.store.QueueTables;
import dev.rowcall.store.RetentionRepository;
import dev.rowcall.store.ScanRepository.Stock;
import dev.rowcall.store.ScheduleRepository;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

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
            QueueTables tables,
            JobContents contents,
            Enqueuer enqueuer,
            Payloads payloads) {}

    private final Database database;

    private final boolean worker;
    private final Schedules schedules;
    private final Topics topics;
    private final ProgressReports progress;
    private final Successors successors;
    private final PassedOverJobs passedOver;
    private final QueueGates gates;
    private final GateControls controls;
    private final Expiries expiries;
    private final JobChanges changes;
    private final StockTask stock;
    private final Values values;
    private final Results results;
    private final Children children;
    private final JobQueue jobs;

    private final List<Task> tasks = new ArrayList<>();

    public Flow(Parts parts, Duration retention, boolean requireTransaction) {
        database = parts.database();
        Engine engine = parts.engine();
        Ticker ticker = engine.ticker();
        worker = engine.settings().worker();
        Predicate<String> isJobQueue = parts.tables()::holdsJobs;
        successors = new Successors(database, engine::announce);
        parts.tables().jobs().onEnd(successors::follow);
        expiries = new Expiries(database, successors);
        Submissions submissions = new Submissions(database, parts.enqueuer(), successors, expiries, requireTransaction);
        Cancellations cancellations = new Cancellations(parts.connection(), engine, successors, isJobQueue);
        schedules = new Schedules(database, parts.connection(), parts.enqueuer(), submissions);
        parts.contents().limitRetries(schedules::untilNextTick);
        topics = new Topics(database, parts.enqueuer(), submissions);
        progress = new ProgressReports(parts.connection(), isJobQueue, ticker);
        Retries retries = new Retries(engine::announce);
        changes = new JobChanges(retries, cancellations, successors, expiries, engine::announce);
        stock = new StockTask(database);
        values = new Values(parts.payloads(), database.encoding());
        results = new Results(database, values);
        children = new Children(parts.enqueuer(), submissions, retries, successors);
        jobs = new DatabaseJobQueue(
                database,
                parts.payloads(),
                submissions,
                retries,
                cancellations,
                schedules,
                topics,
                results,
                new Signals(submissions, values, successors, engine::announce));

        passedOver = new PassedOverJobs(database, engine, isJobQueue);
        gates = new QueueGates(database, true);
        controls = new GateControls(database, gates, engine::announce);
        if (worker) {
            engine.observe(passedOver);
            tasks.addAll(List.of(passedOver.task(), cancellations.task(), progress.task()));
            tasks.addAll(upkeep(retention));
        } else {
            tasks.addAll(List.of(
                    successors.keys().task(),
                    successors.groups().task(),
                    successors.workflows().task()));
        }
    }

    public JobQueue jobs() {
        return jobs;
    }

    public List<Task> tasks() {
        return List.copyOf(tasks);
    }

    public QueueGates gates() {
        return gates;
    }

    public GateControls controls() {
        return controls;
    }

    public void continueAfterFailures(String queue) {
        successors.orderKeys().continueAfterFailures(queue);
    }

    public Values values() {
        return values;
    }

    public Children children() {
        return children;
    }

    public Results results() {
        return results;
    }

    public JobChanges changes() {
        return changes;
    }

    /** Has a working node wake the task every few seconds while there is any of the stock. Call it before the node starts. */
    public void wakeWhileAny(Stock rows, Task task) {
        stock.whileAny(rows, Duration.ZERO, task);
    }

    public Schedules schedules() {
        return schedules;
    }

    public ManualFlow manual() {
        return new ManualFlow(successors, expiries, schedules);
    }

    /** The context of the first attempt. A snooze through it applies to all of them. */
    public JobContext context(List<Attempt> attempts) {
        return new RunningJob(
                attempts, progress, id -> database.read(tx -> new GroupRepository(tx).findFollowedBy(id)));
    }

    /** Has this node fire the schedule of a listener's annotation, if it is one that works. */
    public void declareSchedule(String queue, Recurrence ticks) {
        if (worker) {
            schedules.declare(queue, ticks);
        } else {
            schedules.expect(queue, ticks);
        }
    }

    /** Takes the topics of all annotated listeners, also of those that have none. */
    public void declareTopics(Map<String, List<String>> byQueue) {
        topics.declare(byQueue);
    }

    /** Each table's purge is a task of its own, so that one that cannot be purged stops no other. */
    private List<Task> upkeep(Duration retention) {

        Duration now = Duration.ZERO;
        Duration later = JobPurgeTask.pauseFor(retention);
        return List.of(
                stock.whileAny(Stock.KEY_TODOS, now, successors.keys().task()),
                stock.whileAny(Stock.GROUP_TODOS, now, successors.groups().task()),
                stock.whileAny(Stock.WORKFLOW_TODOS, now, successors.workflows().task()),
                stock.whileAny(Stock.ORDER_KEYS, now, successors.keyCheck()),
                stock.whileAny(Stock.SCHEDULES, now, schedules.task()),
                stock.whileAny(
                        Stock.SCHEDULES,
                        later,
                        purge("schedule", tx -> new ScheduleRepository(tx).deleteAbandoned(Schedules.ABANDONED))),
                stock.whileAny(
                        Stock.GROUPS, later, purge("group", tx -> new RetentionRepository(tx).deleteGroups(retention))),
                stock.whileAny(
                        Stock.PROGRESS,
                        later,
                        purge("progress", tx -> new RetentionRepository(tx).deleteProgress(retention))),
                purge(Belongings.WORKFLOWS),
                stock.whileAny(Stock.DUE_WORKFLOWS, now, successors.timers()),
                stock.whileAny(Stock.UNSEEN_SIGNALS, now, successors.unseenSignals()),
                purge(Belongings.STOPPING),
                purge(Belongings.ATTEMPTS),
                purge(Belongings.STEPS),
                purge(Belongings.SIGNALS),
                stock.whileAny(Stock.EXPIRIES, now, expiries.reminders().task()),
                stock.whileAny(Stock.QUEUE_OVERRIDES, now, gates.task()),
                stock.whileAny(
                        Stock.PARTITION_RATES,
                        now,
                        purge(
                                "partition-rate",
                                tx -> new PaceRepository(tx).deletePassed(Starts.BURST)
                                        ? RetentionRepository.BATCH
                                        : 0)),
                stock.task());
    }

    private Task purge(Belongings rows) {
        String name = rows.name().toLowerCase(Locale.ROOT).replace('_', '-') + "-purge";
        return stock.whileAny(
                rows.stock(), Duration.ZERO, new Task(name, new BelongingsPurgeTask(database, rows)::runOnce));
    }

    private Task purge(String what, Function<Transaction, Integer> deleteBatch) {
        return new Task(
                what + "-purge",
                () -> database.inEngineTransaction(deleteBatch) == RetentionRepository.BATCH
                        ? Duration.ofMillis(10)
                        : Task.UNTIL_WOKEN);
    }
}
