package dev.rowcall.flow;

import dev.rowcall.engine.Errors;
import dev.rowcall.engine.Task;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.store.Database;
import dev.rowcall.store.ScheduleRepository.Schedule;
import dev.rowcall.store.ScheduleRepository.Tick;
import dev.rowcall.store.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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
                                    tick -> Schedules.job(tick.name(), scheduleOf.apply(tick), tick.at()),
                                    Collectors.toList())))
                    .forEach((queue, jobs) -> enqueuer.insertUnlessHeld(tx, queue, jobs));
            return fired.size();
        }

        private Cron cronOf(Schedule schedule) {
            return crons.computeIfAbsent(List.of(schedule.cron(), schedule.zone()), same -> Schedules.cron(schedule));
        }

        private void againWithin(Duration time) {
            pause = Collections.min(List.of(pause, time));
        }
    }

    private List<Tick> ticksAfter(Tick last) {
        return database.inEngineTransaction(tx -> tx.schedules().ticksAfter(last, annotated, PAGE));
    }
}
