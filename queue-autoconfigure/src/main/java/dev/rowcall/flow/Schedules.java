package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.engine.Errors;
import dev.rowcall.engine.QueueNames;
import dev.rowcall.engine.Task;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.ScheduleRepository.Schedule;
import dev.rowcall.store.ScheduleRepository.Tick;
import dev.rowcall.store.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Recurring jobs. The transaction that moves a schedule's next run on, from the time that it read, also enqueues the
 * job, so a tick gives one job however many nodes see it. A schedule from an annotation is fired only by nodes that have
 * the annotation, and so ends with the last of them.
 */
final class Schedules {

    /** No node has fired it for this long, so its annotation is gone. */
    static final Duration ABANDONED = Duration.ofDays(30);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private static final Duration WHILE_LOCKED = Duration.ofMillis(200);
    private static final int PAGE = 500;
    private static final int BYTES_PER_PAGE = 4 * 1024 * 1024;

    /** What the unique key of a tick's job begins with. The schedule's name follows. */
    private static final String KEY = Enqueuer.OWN_KEYS + "schedule:";

    private static final Tick BEFORE_ALL = new Tick("", Instant.EPOCH, Instant.EPOCH, 0);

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

    private Duration runOnce() {
        return new Round().run();
    }

    /** One pass through the due schedules, a page at a time, so that those which are locked or cannot fire hold up no other. */
    private final class Round {

        private final long start = System.nanoTime();
        private final Map<List<String>, Cron> crons = new HashMap<>();
        private Duration pause = Task.UNTIL_WOKEN;
        private @Nullable RuntimeException failure;

        Duration run() {
            List<Tick> page = ticksAfter(BEFORE_ALL);
            while (!page.isEmpty() && !Thread.currentThread().isInterrupted()) {
                List<Tick> due = page.stream()
                        .filter(tick -> !tick.at().isAfter(tick.now()))
                        .toList();
                fire(due);
                if (due.size() < page.size()) {
                    Tick next = page.get(due.size());
                    againWithin(Duration.between(next.now(), next.at()));
                }
                page = due.size() < PAGE ? List.of() : ticksAfter(due.get(PAGE - 1));
            }
            if (failure != null) {
                throw failure;
            }
            return pause;
        }

        /** All in one transaction, or else each half by itself. */
        private void fire(List<Tick> ticks) {
            boolean alone = ticks.size() == 1;
            if (ticks.isEmpty()
                    || ((alone || ticks.stream().mapToLong(Tick::bytes).sum() <= BYTES_PER_PAGE) && tryToFire(ticks))
                    || alone) {
                return;
            }
            fire(ticks.subList(0, ticks.size() / 2));
            fire(ticks.subList(ticks.size() / 2, ticks.size()));
        }

        /** Returns whether it committed. */
        private boolean tryToFire(List<Tick> ticks) {
            try {
                Optional<Integer> fired = database.unlessLocked(tx -> fireIn(tx, ticks));
                // What was fired has a new time, which only another look finds.
                againWithin(fired.orElse(0) > 0 ? Duration.ZERO : WHILE_LOCKED);
                return fired.isPresent();
            } catch (RuntimeException error) {
                RuntimeException named = new IllegalStateException(
                        "The schedule '" + ticks.get(0).name() + "' cannot fire", error);
                if (ticks.size() == 1) {
                    failure = named;
                }
                if (System.nanoTime() - start > LONGEST_PAUSE.toNanos()
                        && Errors.chain(error).anyMatch(SQLException.class::isInstance)) {
                    // In an outage the rest would fail as slowly, and health would not hear of it.
                    throw named;
                }
                return false;
            }
        }

        /** The next run is counted from now, so all ticks that were missed become this one job. */
        private int fireIn(Transaction tx, List<Tick> ticks) {
            Map<String, Schedule> locked = tx.schedules().lock(ticks);
            Function<Tick, Schedule> scheduleOf = tick -> Objects.requireNonNull(locked.get(tick.name()));
            List<Tick> fired = tx.schedules()
                    .moveOnIfAt(
                            ticks.stream()
                                    .filter(tick -> locked.containsKey(tick.name()))
                                    .toList(),
                            tick -> cronOf(scheduleOf.apply(tick)).next(tick.now()));
            fired.stream()
                    .collect(Collectors.groupingBy(
                            tick -> scheduleOf.apply(tick).queue(),
                            Collectors.mapping(
                                    tick -> job(tick.name(), scheduleOf.apply(tick), tick.at()), Collectors.toList())))
                    .forEach((queue, jobs) -> enqueuer.insertUnlessHeld(tx, queue, jobs));
            return fired.size();
        }

        private Cron cronOf(Schedule schedule) {
            return crons.computeIfAbsent(List.of(schedule.cron(), schedule.zone()), same -> cron(schedule));
        }

        private void againWithin(Duration time) {
            pause = Collections.min(List.of(pause, time));
        }
    }

    private List<Tick> ticksAfter(Tick last) {
        return database.inEngineTransaction(tx -> tx.schedules().ticksAfter(last, annotated, PAGE));
    }

    /** The unique key is what skips a tick while the job of an earlier one is unfinished. */
    private static NewJob job(String name, Schedule schedule, Instant tick) {
        return new NewJob(
                schedule.annotated() ? "\"" + tick + "\"" : schedule.payload(),
                schedule.headers(),
                JobOptions.defaults()
                        .withPriority(schedule.priority())
                        .withRunAt(tick)
                        .withUniqueKey(KEY + name));
    }

    private static Cron cron(Schedule schedule) {
        return new Cron(schedule.cron(), ZoneId.of(schedule.zone()));
    }
}
