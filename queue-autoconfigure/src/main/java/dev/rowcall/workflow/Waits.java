package dev.rowcall.workflow;

import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepInfo.State;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Outcome;
import dev.rowcall.job.Values;
import dev.rowcall.store.JobTable;
import dev.rowcall.store.SignalRepository;
import dev.rowcall.store.Step;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.WaitRepository;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one run past a wait that is over, and parks it at one that is not. */
final class Waits {

    private static final Logger log = LoggerFactory.getLogger(Waits.class);
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private final Attempt attempt;
    private final Records records;
    private final RunEnd end;
    private final Values values;

    Waits(Attempt attempt, Records records, RunEnd end, Values values) {
        this.attempt = attempt;
        this.records = records;
        this.end = end;
        this.values = values;
    }

    void sleep(Step step, Duration time) {
        Step sleep = withDeadline(step, time);
        if (attempt.time().isBefore(sleep.dueAt().orElseThrow())) {
            throw park(step.dueAt().isPresent() ? sleep : records.save(sleep), Duration.ZERO);
        }
        records.saveLater(sleep.ended(State.DONE, attempt.time(), null));
    }

    /** Returns the record, with the signal or timed out. */
    Step awaitSignal(Step step, Type type, Duration timeout) {
        Step wait = withDeadline(step, timeout);
        Step after = records.save(tx -> takeSignal(tx, wait, type));
        if (after.attempts() > wait.attempts()) {
            throw end.invalid(after.error().orElseThrow()
                    + ". A retry drops it, if it still cannot be read, and waits for the next");
        }
        if (!after.hasEnded()) {
            throw park(after, Duration.ZERO);
        }
        return after;
    }

    /** Until the children have all ended, none's end wakes it within that time. */
    Suspension park(Step wait, Duration atLeast) {
        return park(wait.name(), wait.dueAt().orElse(JobTable.NEVER), atLeast);
    }

    /** A cancelled workflow is parked so from the start, but someone may have made it due. */
    void awaitAllChildren() {
        if (records.all().stream().anyMatch(step -> step.kind() == Kind.CHILD && !step.hasEnded())) {
            throw park(WaitRepository.ALL_CHILDREN, JobTable.NEVER, Duration.ZERO);
        }
    }

    private Suspension park(String name, Instant until, Duration atLeast) {
        Instant now = attempt.time();
        return end.with(new Outcome.Parked(until, Duration.between(now, until), name, now.plus(atLeast)));
    }

    private Step withDeadline(Step step, Duration time) {
        if (time == null || time.compareTo(LONGEST) > 0) {
            throw end.invalid("The time of '%s' must be at most 100 years, but is %s".formatted(step.name(), time));
        }
        Duration length = time.isNegative() ? Duration.ZERO : time.truncatedTo(ChronoUnit.MICROS);
        return step.dueAt().isPresent() ? step : step.dueAt(step.startedAt().plus(length));
    }

    /** This one write decides between a signal and the deadline. A signal that cannot be read stays until it has failed the job once. */
    private Step takeSignal(Transaction tx, Step wait, Type type) {
        Instant deadline = wait.dueAt().orElseThrow();
        Instant now = attempt.time();
        SignalRepository.Signal signal =
                tx.signals().first(attempt.id(), wait.name(), deadline).orElse(null);
        if (signal == null) {
            return now.isBefore(deadline) ? wait : wait.ended(State.TIMED_OUT, now, null);
        }
        String named = "The signal '" + wait.name() + "' with the id " + signal.id() + " ";
        try {
            values.read(signal.payload(), type, why -> new IllegalArgumentException(named + why));
        } catch (IllegalArgumentException unreadable) {
            if (!wait.error().orElse("").startsWith(named)) {
                return wait.attempted(unreadable.getMessage());
            }
            log.warn("{} was retried, and drops a signal. {}", attempt, unreadable.getMessage());
            tx.signals().delete(attempt.id(), wait.name(), signal);
            return takeSignal(tx, wait, type);
        }
        tx.signals().delete(attempt.id(), wait.name(), signal);
        return wait.ended(State.DONE, now, signal.payload());
    }
}
