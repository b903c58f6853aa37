package dev.rowcall.schedules;

import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.schedules.store.ScheduleRepository;
import dev.rowcall.schedules.store.ScheduleRepository.Schedule;
import dev.rowcall.schedules.store.ScheduleRepository.Tick;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Task;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fires the schedules that are due. The transaction that moves a schedule's next run on, from the time that it read, also
 * enqueues the job, so a tick gives one job however many nodes see it.
 */
final class ScheduleTask {

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);
    private static final Duration WHILE_LOCKED = Duration.ofMillis(200);
    private static final int PAGE = 500;
    private static final int BYTES_PER_PAGE = 4 * 1024 * 1024;
    private static final Tick BEFORE_ALL = new Tick("", Instant.EPOCH, Instant.EPOCH, 0);

    private final Database database;
    private final Enqueuer enqueuer;
    private final Set<String> annotated;

    /** Of the schedules from annotations, it fires those whose names are in the set. */
    ScheduleTask(Database database, Enqueuer enqueuer, Set<String> annotated) {
        this.database = database;
        this.enqueuer = enqueuer;
        this.annotated = annotated;
    }

    Duration runOnce() {
        return new Round().run();
    }

    /** One pass through the due schedules, a page at a time, so that those which are locked or cannot fire hold up no other. */
    private final class Round {

        private final long start = System.nanoTime();
        private final Map<List<String>, Recurrence> recurrences = new HashMap<>();
        private Duration pause = Task.UNTIL_WOKEN;
        private @Nullable RuntimeException failure;

        Duration run() {
            fireAll();
            if (failure != null) {
                throw failure;
            }
            return pause;
        }

        private void fireAll() {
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

        /** Returns how many schedules it moved on. */
        private int fireIn(Transaction tx, List<Tick> ticks) {
            Map<String, Schedule> locked = new ScheduleRepository(tx).lock(ticks);
            Map<Tick, Schedule> due = new LinkedHashMap<>();
            ticks.forEach(
                    tick -> Optional.ofNullable(locked.get(tick.name())).ifPresent(found -> due.put(tick, found)));

            Map<Long, Optional<Instant>> ends = new JobRepository(tx)
                    .ends(due.values().stream()
                            .map(Schedule::lastJob)
                            .filter(Objects::nonNull)
                            .toList());

            Function<Tick, Interval.Step> step = tick -> step(tick, Objects.requireNonNull(due.get(tick)), ends);
            List<Tick> moved =
                    new ScheduleRepository(tx).moveOnIfAt(List.copyOf(due.keySet()), step.andThen(Interval.Step::next));
            Map<String, Optional<Long>> lastJobs = new HashMap<>();
            moved.stream()
                    .filter(tick -> isInterval(due, tick) && !step.apply(tick).waits())
                    .forEach(tick -> lastJobs.put(tick.name(), Optional.empty()));
            byQueue(moved.stream().filter(tick -> step.apply(tick).fires()).toList(), due)
                    .forEach((queue, some) -> {
                        List<Long> ids = enqueuer.store(tx, queue, jobs(some, due));
                        IntStream.range(0, ids.size())
                                .filter(i -> isInterval(due, some.get(i)))
                                .forEach(i -> lastJobs.put(some.get(i).name(), Optional.of(ids.get(i))));
                    });
            new ScheduleRepository(tx).setLastJobs(lastJobs);
            return moved.size();
        }

        private Interval.Step step(Tick tick, Schedule schedule, Map<Long, Optional<Instant>> ends) {
            if (!(recurrenceOf(schedule) instanceof Interval interval)) {
                // The next run is counted from now, so all ticks that were missed become this one job.
                return new Interval.Step(recurrenceOf(schedule).next(tick.now()), true, false);
            }
            if (schedule.lastJob() == null) {
                return interval.whileFree(tick.at(), tick.now(), null);
            }
            return ends.getOrDefault(schedule.lastJob(), Optional.of(tick.now()))
                    .map(end -> interval.whileFree(tick.at(), tick.now(), end))
                    .orElseGet(() -> interval.whileRunning(tick.now()));
        }

        private boolean isInterval(Map<Tick, Schedule> due, Tick tick) {
            return recurrenceOf(Objects.requireNonNull(due.get(tick))) instanceof Interval;
        }

        private Recurrence recurrenceOf(Schedule schedule) {
            return recurrences.computeIfAbsent(
                    List.of(schedule.recurrence(), schedule.zone()),
                    same -> Recurrence.parse(schedule.recurrence(), schedule.zone()));
        }

        private void againWithin(Duration time) {
            pause = Collections.min(List.of(pause, time));
        }
    }

    private List<Tick> ticksAfter(Tick last) {
        return database.inEngineTransaction(tx -> new ScheduleRepository(tx).ticksAfter(last, annotated, PAGE));
    }

    private static Map<String, List<Tick>> byQueue(List<Tick> ticks, Map<Tick, Schedule> schedules) {
        return ticks.stream()
                .collect(Collectors.groupingBy(
                        tick -> Objects.requireNonNull(schedules.get(tick)).queue()));
    }

    private static List<NewJob> jobs(List<Tick> ticks, Map<Tick, Schedule> schedules) {
        return ticks.stream()
                .map(tick -> Schedules.job(tick.name(), Objects.requireNonNull(schedules.get(tick)), tick.at()))
                .toList();
    }
}
