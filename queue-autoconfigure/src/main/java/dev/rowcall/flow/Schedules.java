package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.ScheduleInfo;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.ScheduleRepository;
import dev.rowcall.store.ScheduleRepository.Schedule;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Recurring jobs. A schedule from an annotation is fired only by nodes that have the annotation, and so ends with the last of them. */
public final class Schedules {

    /** No node has fired it for this long, so its annotation is gone. */
    static final Duration ABANDONED = Duration.ofDays(30);

    private static final Duration IN_AN_OUTAGE = Duration.ofSeconds(5);

    /** What the unique key of a tick's job begins with. The schedule's name follows. */
    private static final String KEY = Enqueuer.OWN_KEYS + "schedule:";

    /** What the name of an annotation's schedule begins with, and no name that a caller may give. Its queue follows. */
    private static final String OF_ANNOTATION = "@";

    private final Database database;
    private final DedicatedConnection connection;
    private final Enqueuer enqueuer;
    private final Submissions submissions;
    private final Map<String, Recurrence> annotated = new ConcurrentHashMap<>();
    private final Task task;

    Schedules(Database database, DedicatedConnection connection, Enqueuer enqueuer, Submissions submissions) {
        this.connection = connection;
        this.database = database;
        this.enqueuer = enqueuer;
        this.submissions = submissions;
        this.task = new Task("schedules", new ScheduleTask(database, enqueuer, annotated.keySet())::runOnce)
                .withRoundsOfUpTo(Duration.ofMinutes(10));
    }

    /** In the order of their names. */
    public List<ScheduleInfo> after(String text, String name, int limit) {
        return database.bounded(tx -> new ScheduleRepository(tx).after(text, name, limit)).stream()
                .<ScheduleInfo>map(ScheduleSnapshot::new)
                .toList();
    }

    public boolean pause(String name) {
        checkAnyName(name);
        return database.write(tx -> new ScheduleRepository(tx).pause(name));
    }

    public boolean resume(String name) {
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
    public Optional<Long> runNow(String name) {
        checkAnyName(name);
        return database.write(tx -> new ScheduleRepository(tx)
                .find(name)
                .map(schedule -> submissions
                        .store(tx, schedule.queue(), List.of(job(name, schedule, tx.now())))
                        .get(0)));
    }

    Task task() {
        return task;
    }

    void declare(String queue, Recurrence ticks) {
        database.inOwnTransaction(tx -> saveAnnotation(tx, queue, ticks));
        annotated.put(OF_ANNOTATION + queue, ticks);
    }

    /** As {@link #declare} on a node that does not work, where only the test kit may come to store and fire it. */
    void expect(String queue, Recurrence ticks) {
        annotated.put(OF_ANNOTATION + queue, ticks);
    }

    void storeExpected() {
        annotated.forEach((name, ticks) ->
                database.write(tx -> saveAnnotation(tx, name.substring(OF_ANNOTATION.length()), ticks)));
    }

    /** It takes two rounds to see that a fixed delay's job has ended, and to fire the next. */
    void fireInCallersTransaction() {
        ScheduleTask firing = new ScheduleTask(database.joiningCallers(), enqueuer, annotated.keySet());
        firing.runOnce();
        firing.runOnce();
    }

    /** After the clock has gone back. Those of annotations are stored again when they are needed. */
    void restartAll() {
        for (ScheduleInfo schedule : after("", "", Integer.MAX_VALUE)) {
            if (annotated.containsKey(schedule.name())) {
                database.write(tx -> new ScheduleRepository(tx).delete(schedule.name()));
            } else if (pause(schedule.name())) {
                resume(schedule.name());
            }
        }
    }

    void put(String name, Recurrence given, String queue, Object payload, JobOptions options) {
        QueueNames.check("schedule", name);
        NewJob job = enqueuer.prepare(queue, payload, options);
        Duration delay = job.options().delay();
        Assert.isTrue(
                job.isPlain()
                        && (delay.isZero() || given instanceof Interval)
                        && job.options().runAt().isEmpty()
                        && job.options().followUp().isEmpty(),
                () -> "The schedule '" + name
                        + "' takes a priority, headers and a partition, but no run time, key, expiry or follow-up, and with cron no delay");
        Recurrence ticks = given instanceof Interval every ? new Interval(every.kind(), every.period(), delay) : given;
        database.write(tx -> save(tx, name, ticks, queue, job));
    }

    boolean remove(String name) {
        QueueNames.check("schedule", name);
        return database.write(tx -> new ScheduleRepository(tx).delete(name));
    }

    /**
     * For the job of a tick, which keeps later ticks from firing and so must not wait longer than they would. It may be
     * asked as a job times out, when no pooled connection is free.
     */
    Optional<Duration> untilNextTick(String uniqueKey) {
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
        return new ScheduleRepository(tx).save(name, schedule, ticks.first(tx.now()));
    }

    private static void checkAnyName(@Nullable String name) {
        QueueNames.check("schedule", name != null && name.startsWith(OF_ANNOTATION) ? name.substring(1) : name);
    }

    private static Recurrence recurrence(Schedule schedule) {
        return Recurrence.parse(schedule.recurrence(), schedule.zone());
    }
}
