package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.QueueNames;
import dev.rowcall.engine.Task;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.Tx;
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
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private static final Duration WHILE_LOCKED = Duration.ofMillis(200);
    private static final int PAGE = 100;

    /** What the unique key of a tick's job begins with. The schedule's name follows. */
    private static final String KEY = Enqueuer.OWN_KEYS + "schedule:";

    private static final String NEXT = """
            select name, next_run_at, %s from %s
            where (not annotated or %s) and next_run_at >= ? and (next_run_at > ? or name > ?)
            order by next_run_at, name limit %d
            """;
    private static final String INSERT = """
            insert into %s (queue, payload, headers, priority, annotated, cron, time_zone, next_run_at, name)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?)
            """;

    /** An unchanged schedule keeps its next run, so that a tick that was missed during a restart still fires. */
    private static final String UPDATE = """
            update %s
            set queue = ?, payload = ?, headers = ?, priority = ?, annotated = ?, cron = ?, time_zone = ?,
                next_run_at = case when cron = ? and time_zone = ? then next_run_at else ? end
            where name = ?
            """;

    private record Tick(String name, Instant at, Instant now) {}

    private static final Tick BEFORE_ALL = new Tick("", Instant.EPOCH, Instant.EPOCH);

    private record Stored(String queue, Cron cron, NewJob job) {}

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
            Instant oldest = tx.now().minus(FlowPurgeTasks.ABANDONED_SCHEDULE.dividedBy(2));
            tx.update(
                    "update " + tx.table("rowcall_schedule")
                            + " set next_run_at = ? where name = ? and next_run_at < ?",
                    oldest,
                    name,
                    oldest);
            return save(tx, name, new Stored(queue, cron, new NewJob("", null, JobOptions.defaults())), true);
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
        database.write(tx -> save(tx, name, new Stored(queue, cron, job), false));
    }

    boolean remove(String name) {
        QueueNames.check("schedule", name);
        return database.write(
                tx -> tx.update("delete from " + tx.table("rowcall_schedule") + " where name = ?", name) == 1);
    }

    Optional<Long> runNow(String name) {
        return database.write(tx -> {
            Instant now = tx.now();
            return read(tx, new Tick(name, now, now))
                    .map(schedule -> submissions
                            .store(tx, schedule.queue(), List.of(schedule.job()))
                            .get(0));
        });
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
                return read(tx, new Tick(uniqueKey.substring(KEY.length()), now, now))
                        .map(schedule -> Duration.between(now, schedule.cron().next(now)));
            });
        } catch (RuntimeException outage) {
            // The task that fires schedules reports the cause.
            return Optional.of(LONGEST_PAUSE);
        }
    }

    private boolean save(Tx tx, String name, Stored schedule, boolean fromAnnotation) {
        String table = tx.table("rowcall_schedule");
        NewJob job = schedule.job();
        String queue = schedule.queue();
        String cron = schedule.cron().text();
        String zone = schedule.cron().zone().getId();
        int priority = job.options().priority();
        Instant next = schedule.cron().next(tx.now());
        tx.afterCommit(task::wake);
        return tx.dialect()
                        .inserts()
                        .ifAbsent(
                                tx,
                                INSERT.formatted(table),
                                queue,
                                job.payload(),
                                job.headers(),
                                priority,
                                fromAnnotation,
                                cron,
                                zone,
                                next,
                                name)
                || tx.update(
                                UPDATE.formatted(table),
                                queue,
                                job.payload(),
                                job.headers(),
                                priority,
                                fromAnnotation,
                                cron,
                                zone,
                                cron,
                                zone,
                                next,
                                name)
                        == 1;
    }

    /** Goes through the due schedules a page at a time, so that those which are locked or cannot fire hold up no other. */
    private Duration runOnce() {
        long start = System.nanoTime();
        Duration pause = LONGEST_PAUSE;
        RuntimeException failure = null;
        for (List<Tick> page = ticksAfter(BEFORE_ALL);
                !page.isEmpty();
                page = page.size() < PAGE ? List.of() : ticksAfter(page.get(PAGE - 1))) {
            for (Tick tick : page) {
                if (tick.at().isAfter(tick.now()) || Thread.currentThread().isInterrupted()) {
                    return end(Collections.min(List.of(pause, Duration.between(tick.now(), tick.at()))), failure);
                }
                try {
                    boolean fired = database.unlessLocked(tx -> lock(tx, tick) && fire(tx, tick))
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
        return database.inEngineTransaction(tx -> tx.query(
                NEXT.formatted(tx.dialect().now(), tx.table("rowcall_schedule"), tx.isOneOf("name"), PAGE),
                row -> new Tick(row.getString(1), Tx.instant(row, 2), Tx.instant(row, 3)),
                annotated.toArray(String[]::new),
                last.at(),
                last.at(),
                last.name()));
    }

    private static boolean lock(Tx tx, Tick tick) {
        return tx.first(
                        "select 1 from " + tx.table("rowcall_schedule") + " where name = ?"
                                + tx.dialect().skipLocked(),
                        row -> true,
                        tick.name())
                .isPresent();
    }

    /** The next run is counted from now, so all ticks that were missed become this one job. */
    private boolean fire(Tx tx, Tick tick) {
        Stored schedule = read(tx, tick).orElse(null);
        String moveOn =
                "update " + tx.table("rowcall_schedule") + " set next_run_at = ? where name = ? and next_run_at = ?";
        if (schedule == null || tx.update(moveOn, schedule.cron().next(tick.now()), tick.name(), tick.at()) == 0) {
            return false;
        }
        long id =
                submissions.store(tx, schedule.queue(), List.of(schedule.job())).get(0);
        log.debug("The tick of schedule '{}' at {} is job {}", tick.name(), tick.at(), id);
        return true;
    }

    /** The unique key is what skips a tick while the job of an earlier one is unfinished. */
    private static Optional<Stored> read(Tx tx, Tick tick) {
        return tx.first(
                "select queue, cron, time_zone, annotated, payload, headers, priority from "
                        + tx.table("rowcall_schedule") + " where name = ?",
                row -> new Stored(
                        row.getString(1),
                        new Cron(row.getString(2), ZoneId.of(row.getString(3))),
                        new NewJob(
                                row.getBoolean(4) ? "\"" + tick.at() + "\"" : row.getString(5),
                                row.getString(6),
                                JobOptions.defaults()
                                        .withPriority(row.getInt(7))
                                        .withRunAt(tick.at())
                                        .withUniqueKey(KEY + tick.name()))),
                tick.name());
    }
}
