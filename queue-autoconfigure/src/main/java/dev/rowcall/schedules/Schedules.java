package dev.rowcall.schedules;

import dev.rowcall.JobFilter;
import dev.rowcall.JobOptions;
import dev.rowcall.ScheduleInfo;
import dev.rowcall.engine.Engine;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.listener.Listener;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.listener.ListenerMethod;
import dev.rowcall.schedules.store.ScheduleRepository;
import dev.rowcall.schedules.store.ScheduleRepository.Schedule;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.settings.Ranges;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Recurring jobs. A schedule from an annotation is fired only by nodes that have the annotation, and so ends with the last of them. */
public final class Schedules implements Feature, Feature.Timed, ListenerAdapter {

    /** No node has fired it for this long, so its annotation is gone. */
    private static final Duration ABANDONED = Duration.ofDays(30);

    private static final Duration IN_AN_OUTAGE = Duration.ofSeconds(5);

    /** What the unique key of a tick's job begins with. The schedule's name follows. */
    private static final String KEY = Enqueuer.OWN_KEYS + "schedule:";

    /** What the name of an annotation's schedule begins with, and no name that a caller may give. Its queue follows. */
    private static final String OF_ANNOTATION = "@";

    private final Database database;
    private final DedicatedConnection connection;
    private final Enqueuer enqueuer;
    private final Engine engine;
    private final Map<String, Recurrence> annotated = new ConcurrentHashMap<>();
    private final Task task;

    public Schedules(Jobs jobs) {
        this.connection = jobs.connection();
        this.database = jobs.database();
        this.enqueuer = jobs.enqueuer();
        this.engine = jobs.engine();
        this.task = new Task("schedules", new ScheduleTask(database, enqueuer, annotated.keySet())::runOnce)
                .withRoundsOfUpTo(Duration.ofMinutes(10));
        jobs.upkeep().whileAny(ScheduleRepository.DUE_SOON, task);
        jobs.upkeep().purge(tx -> new ScheduleRepository(tx).deleteAbandoned(ABANDONED) > 0);
    }

    public void schedule(String name, String cron, ZoneId zone, String queue, Object payload, JobOptions options) {
        put(name, new Cron(cron, zone), queue, payload, options);
    }

    public void scheduleWithFixedDelay(String name, Duration delay, String queue, Object payload, JobOptions options) {
        put(name, new Interval(Interval.Kind.FIXED_DELAY, delay, Duration.ZERO), queue, payload, options);
    }

    public void scheduleAtFixedRate(String name, Duration period, String queue, Object payload, JobOptions options) {
        put(name, new Interval(Interval.Kind.FIXED_RATE, period, Duration.ZERO), queue, payload, options);
    }

    public List<ScheduleInfo> searchSchedules(String text, String afterName, int limit) {
        Assert.isTrue(
                text != null && text.length() <= 200 && !text.contains("\0"),
                "The text to search for must have at most 200 characters, and no NUL");
        return page(text, Optional.empty(), afterName, limit);
    }

    public List<ScheduleInfo> schedulesWithTag(String tag, String afterName, int limit) {
        return page("", JobFilter.all().withTag(tag).tag(), afterName, limit);
    }

    @Override
    public void erase(Transaction tx, String tag) {
        new ScheduleRepository(tx).deleteTagged(tag);
    }

    @Override
    public void afterMove(Transaction tx, String from, String to) {
        new ScheduleRepository(tx).move(from, to);
    }

    /** On a node that does not work, only the test kit may come to store and fire it. */
    @Override
    public void annotated(Listener listener, ListenerMethod method) {
        String queue = listener.queue();
        method.cron()
                .<Recurrence>map(text -> new Cron(text, method.zone()))
                .or(() -> method.fixedDelay()
                        .map(time -> new Interval(Interval.Kind.FIXED_DELAY, time, method.initialDelay())))
                .or(() -> method.fixedRate()
                        .map(time -> new Interval(Interval.Kind.FIXED_RATE, time, method.initialDelay())))
                .filter(ticks -> !database.isOffline() && engine.queues().containsKey(queue))
                .ifPresent(ticks -> {
                    if (engine.settings().worker()) {
                        database.inOwnTransaction(tx -> saveAnnotation(tx, queue, ticks));
                    }
                    annotated.put(OF_ANNOTATION + queue, ticks);
                });
    }

    public boolean pauseSchedule(String name) {
        checkAnyName(name);
        return database.write(tx -> new ScheduleRepository(tx).pause(name));
    }

    public boolean resumeSchedule(String name) {
        checkAnyName(name);
        return database.write(tx -> {
            tx.afterCommit(task::wake);
            return new ScheduleRepository(tx)
                    .lock(name)
                    .map(Schedules::recurrence)
                    .filter(ticks -> new ScheduleRepository(tx).resumeIfPaused(name, ticks.first(tx.now())))
                    .isPresent();
        });
    }

    /** Enqueues a schedule's job as if a tick were due, and returns its id. Empty if there is no such schedule. */
    public Optional<Long> runSchedule(String name) {
        checkAnyName(name);
        return database.write(tx -> new ScheduleRepository(tx)
                .find(name)
                .map(schedule -> enqueuer.store(tx, schedule.queue(), List.of(job(name, schedule, tx.now())))
                        .get(0)));
    }

    @Override
    public void beforeTheClockMoves() {
        annotated.forEach((name, ticks) ->
                database.write(tx -> saveAnnotation(tx, name.substring(OF_ANNOTATION.length()), ticks)));
    }

    /** It takes two rounds to see that a fixed delay's job has ended, and to fire the next. */
    @Override
    public void afterTheClockHasMoved() {
        ScheduleTask firing = new ScheduleTask(database.joiningCallers(), enqueuer, annotated.keySet());
        firing.runOnce();
        firing.runOnce();
    }

    /** The schedules of annotations are stored again when they are needed. */
    @Override
    public void afterTheClockIsPutBack() {
        for (ScheduleInfo schedule : after("", Optional.empty(), "", Integer.MAX_VALUE)) {
            if (annotated.containsKey(schedule.name())) {
                database.write(tx -> new ScheduleRepository(tx).delete(schedule.name()));
            } else if (pauseSchedule(schedule.name())) {
                resumeSchedule(schedule.name());
            }
        }
    }

    public boolean unschedule(String name) {
        QueueNames.check("schedule", name);
        return database.write(tx -> new ScheduleRepository(tx).delete(name));
    }

    /**
     * For the job of a tick, which keeps later ticks from firing and so must not wait longer than they would. It may be
     * asked as a job times out, when no pooled connection is free.
     */
    @Override
    public Optional<Duration> retryWithin(String uniqueKey) {
        if (!uniqueKey.startsWith(KEY)) {
            return Optional.empty();
        }
        try {
            return connection.inTransaction(tx -> {
                Instant now = tx.now();
                return new ScheduleRepository(tx)
                        .find(uniqueKey.substring(KEY.length()))
                        .map(schedule ->
                                Duration.between(now, recurrence(schedule).next(now)));
            });
        } catch (RuntimeException outage) {
            // The task that fires schedules reports the cause.
            return Optional.of(IN_AN_OUTAGE);
        }
    }

    /** The unique key is what skips a tick while the job of an earlier one is unfinished. */
    static NewJob job(String name, Schedule schedule, Instant tick) {
        JobOptions options = JobOptions.defaults()
                .withPriority(schedule.priority())
                .withRunAt(tick)
                .withUniqueKey(KEY + name);
        return new NewJob(
                Objects.requireNonNullElse(schedule.payload(), "\"" + tick + "\""),
                schedule.headers(),
                schedule.partition() == null ? options : options.withPartition(schedule.partition()));
    }

    private void put(String name, Recurrence given, String queue, Object payload, JobOptions options) {
        QueueNames.check("schedule", name);
        NewJob job = enqueuer.prepare(queue, payload, options);
        Duration delay = job.options().delay();
        Assert.isTrue(
                job.isPlain()
                        && (delay.isZero() || given instanceof Interval)
                        && job.options().runAt().isEmpty()
                        && job.options().followUp().isEmpty(),
                () -> "The schedule '" + name
                        + "' takes a priority, headers, tags and a partition, but no run time, key, expiry or follow-up, and with cron no delay");
        Recurrence ticks = given instanceof Interval every ? new Interval(every.kind(), every.period(), delay) : given;
        database.write(tx -> save(tx, name, ticks, queue, job));
    }

    private List<ScheduleInfo> page(String text, Optional<String> tag, String afterName, int limit) {
        Assert.isTrue(
                afterName != null && !afterName.contains("\0"),
                "The name to go on from is null or has a NUL. Pass an empty one");
        Ranges.checkPage(limit);
        return after(text, tag, afterName, limit);
    }

    private List<ScheduleInfo> after(String text, Optional<String> tag, String name, int limit) {
        return database.bounded(tx -> new ScheduleRepository(tx).after(text, tag, name, limit)).stream()
                .<ScheduleInfo>map(ScheduleSnapshot::new)
                .toList();
    }

    private boolean saveAnnotation(Transaction tx, String queue, Recurrence ticks) {
        String name = OF_ANNOTATION + queue;
        // After a very long stop, or the purge would take it for abandoned before it has fired.
        new ScheduleRepository(tx).moveOnIfBefore(name, tx.now().minus(ABANDONED.dividedBy(2)));
        return save(tx, name, ticks, queue, new NewJob("", null, JobOptions.defaults()));
    }

    private boolean save(Transaction tx, String name, Recurrence ticks, String queue, NewJob job) {
        tx.afterCommit(task::wake);
        Schedule schedule = new Schedule(
                queue,
                name.startsWith(OF_ANNOTATION) ? null : job.payload(),
                job.headers(),
                job.options().priority(),
                name.startsWith(OF_ANNOTATION),
                ticks.text(),
                ticks.zone().getId(),
                job.options().partition().orElse(null),
                null);
        new ScheduleRepository(tx).addTags(name, job.options().tags());
        return new ScheduleRepository(tx).save(name, schedule, ticks.first(tx.now()));
    }

    private static void checkAnyName(@Nullable String name) {
        QueueNames.check("schedule", name != null && name.startsWith(OF_ANNOTATION) ? name.substring(1) : name);
    }

    private static Recurrence recurrence(Schedule schedule) {
        return Recurrence.parse(schedule.recurrence(), schedule.zone());
    }
}
