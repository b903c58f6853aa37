package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.QueueNames;
import dev.rowcall.engine.Task;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.ScheduleRepository.Schedule;
import dev.rowcall.store.ScheduleRepository.Tick;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.Assert;

/**
 * Recurring jobs. The transaction that moves a schedule's next run on, from the time that it read, also enqueues the
 * job, so a tick gives one job however many nodes see it. A schedule from an annotation is fired only by nodes that have
 * the annotation, and so ends with the last of them.
 */
final class Schedules {

    private static final Logger log = LoggerFactory.getLogger(Schedules.class);
    /** No node has fired it for this long, so its annotation is gone. */
    static final Duration ABANDONED = Duration.ofDays(30);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private static final Duration WHILE_LOCKED = Duration.ofMillis(200);
    private static final int PAGE = 100;

    /** What the unique key of a tick's job begins with. The schedule's name follows. */
    private static final String KEY = Enqueuer.OWN_KEYS + "schedule:";

    private static final Tick BEFORE_ALL = new Tick("", Instant.EPOCH, Instant.EPOCH);

    private final Database database;
    private final DedicatedConnection connection;
    private final Enqueuer enqueuer;
    private final Submissions submissions;
    private final Set<String> annotated = ConcurrentHashMap.newKeySet();
    private final Task task = new Task("schedules", this::runOnce).withRoundsOfUpTo(Duration.ofMinutes(10));

    Schedules(Database database, DedicatedConnection connection, Enqueuer enqueuer, Submissions submissions) {
        this.connection = connection;
        this.database = database;
        this.enqueuer = enqueuer;
        this.submissions = submissions;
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
                        + "' takes a priority and headers, but no delay, run time, key or follow-up");
        database.write(tx -> save(tx, name, cron, queue, job, false));
    }

    boolean remove(String name) {
        QueueNames.check("schedule", name);
        return database.write(tx -> tx.schedules().delete(name));
    }

    Optional<Long> runNow(String name) {
        return database.write(tx -> tx.schedules().find(name).map(schedule -> enqueue(tx, name, schedule, tx.now())));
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
            return Optional.of(LONGEST_PAUSE);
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

    /** Goes through the due schedules a page at a time, so that those which are locked or cannot fire hold up no other. */
    private Duration runOnce() {
        long start = System.nanoTime();
        Duration pause = Task.UNTIL_WOKEN;
        RuntimeException failure = null;
        for (List<Tick> page = ticksAfter(BEFORE_ALL);
                !page.isEmpty();
                page = page.size() < PAGE ? List.of() : ticksAfter(page.get(PAGE - 1))) {
            for (Tick tick : page) {
                if (tick.at().isAfter(tick.now()) || Thread.currentThread().isInterrupted()) {
                    return end(Collections.min(List.of(pause, Duration.between(tick.now(), tick.at()))), failure);
                }
                try {
                    boolean fired = database.unlessLocked(tx -> tx.schedules().lock(tick.name()) && fire(tx, tick))
                            .orElse(false);
                    // What was fired has a new time, which only another look finds.
                    pause = Collections.min(List.of(pause, fired ? Duration.ZERO : WHILE_LOCKED));
                } catch (RuntimeException error) {
                    failure = new IllegalStateException("The schedule '" + tick.name() + "' cannot fire", error);
                    if (System.nanoTime() - start > LONGEST_PAUSE.toNanos()) {
                        // In an outage the rest would fail as slowly, and health would not hear of it.
                        throw failure;
                    }
                }
            }
        }
        return end(pause, failure);
    }

    private static Duration end(Duration pause, @Nullable RuntimeException failure) {
        if (failure != null) {
            throw failure;
        }
        return pause;
    }

    private List<Tick> ticksAfter(Tick last) {
        return database.inEngineTransaction(tx -> tx.schedules().ticksAfter(last, annotated, PAGE));
    }

    /** The next run is counted from now, so all ticks that were missed become this one job. */
    private boolean fire(Transaction tx, Tick tick) {
        Schedule schedule = tx.schedules().find(tick.name()).orElse(null);
        if (schedule == null || !tx.schedules().moveOnIfAt(tick, cron(schedule).next(tick.now()))) {
            return false;
        }
        long id = enqueue(tx, tick.name(), schedule, tick.at());
        log.debug("The tick of schedule '{}' at {} is job {}", tick.name(), tick.at(), id);
        return true;
    }

    /** The unique key is what skips a tick while the job of an earlier one is unfinished. */
    private long enqueue(Transaction tx, String name, Schedule schedule, Instant tick) {
        NewJob job = new NewJob(
                schedule.annotated() ? "\"" + tick + "\"" : schedule.payload(),
                schedule.headers(),
                JobOptions.defaults()
                        .withPriority(schedule.priority())
                        .withRunAt(tick)
                        .withUniqueKey(KEY + name));
        return submissions.store(tx, schedule.queue(), List.of(job)).get(0);
    }

    private static Cron cron(Schedule schedule) {
        return new Cron(schedule.cron(), ZoneId.of(schedule.zone()));
    }
}
