package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.QueueNames;
import dev.rowcall.engine.Task;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.ScheduleRepository.Schedule;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.Assert;

/**
 * Recurring jobs. A schedule from an annotation is fired only by nodes that have
 * the annotation, and so ends with the last of them.
 */
final class Schedules {

    /** No node has fired it for this long, so its annotation is gone. */
    static final Duration ABANDONED = Duration.ofDays(30);

    private static final Duration IN_AN_OUTAGE = Duration.ofSeconds(5);

    /** What the unique key of a tick's job begins with. The schedule's name follows. */
    private static final String KEY = Enqueuer.OWN_KEYS + "schedule:";

    private final Database database;
    private final DedicatedConnection connection;
    private final Enqueuer enqueuer;
    private final Submissions submissions;
    private final Set<String> annotated = ConcurrentHashMap.newKeySet();
    private final Task task;

    Schedules(Database database, DedicatedConnection connection, Enqueuer enqueuer, Submissions submissions) {
        this.connection = connection;
        this.database = database;
        this.enqueuer = enqueuer;
        this.submissions = submissions;
        this.task = new Task("schedules", new ScheduleTask(database, enqueuer, annotated)::runOnce)
                .withRoundsOfUpTo(Duration.ofMinutes(10));
    }

    Task task() {
        return task;
    }

    void declare(String queue, Cron cron) {
        // No name that a caller may give has this character.
        String name = "@" + queue;
        database.inOwnTransaction(tx -> {
            // After a very long stop, or the purge would take it for abandoned before it has fired.
            tx.schedules().moveOnIfBefore(name, tx.now().minus(ABANDONED.dividedBy(2)));
            return save(tx, name, cron, queue, new NewJob("", null, JobOptions.defaults()), true);
        });
        annotated.add(name);
    }

    void put(String name, Cron cron, String queue, Object payload, JobOptions given) {
        QueueNames.check("schedule", name);
        NewJob job = enqueuer.prepare(queue, payload, given);
        JobOptions options = job.options();
        Assert.isTrue(
                job.isPlain()
                        && options.delay().isZero()
                        && options.runAt().isEmpty()
                        && options.followUp().isEmpty(),
                () -> "The schedule '" + name
                        + "' takes a priority and headers, but no delay, run time, key, expiry or follow-up");
        database.write(tx -> save(tx, name, cron, queue, job, false));
    }

    boolean remove(String name) {
        QueueNames.check("schedule", name);
        return database.write(tx -> tx.schedules().delete(name));
    }

    Optional<Long> runNow(String name) {
        return database.write(tx -> tx.schedules()
                .find(name)
                .map(schedule -> submissions
                        .store(tx, schedule.queue(), List.of(job(name, schedule, tx.now())))
                        .get(0)));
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
                return tx.schedules()
                        .find(uniqueKey.substring(KEY.length()))
                        .map(schedule -> Duration.between(now, cron(schedule).next(now)));
            });
        } catch (RuntimeException outage) {
            // The task that fires schedules reports the cause.
            return Optional.of(IN_AN_OUTAGE);
        }
    }

    private boolean save(Transaction tx, String name, Cron cron, String queue, NewJob job, boolean fromAnnotation) {
        tx.afterCommit(task::wake);
        return tx.schedules()
                .save(
                        name,
                        new Schedule(
                                queue,
                                job.payload(),
                                job.headers(),
                                job.options().priority(),
                                fromAnnotation,
                                cron.text(),
                                cron.zone().getId()),
                        cron.next(tx.now()));
    }

    /** The unique key is what skips a tick while the job of an earlier one is unfinished. */
    static NewJob job(String name, Schedule schedule, Instant tick) {
        return new NewJob(
                schedule.annotated() ? "\"" + tick + "\"" : schedule.payload(),
                schedule.headers(),
                JobOptions.defaults()
                        .withPriority(schedule.priority())
                        .withRunAt(tick)
                        .withUniqueKey(KEY + name));
    }

    static Cron cron(Schedule schedule) {
        return new Cron(schedule.cron(), ZoneId.of(schedule.zone()));
    }
}
