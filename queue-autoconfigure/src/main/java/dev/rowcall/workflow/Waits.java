package dev.rowcall.workflow;

import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepInfo.State;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Values;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Errors;
import dev.rowcall.workflow.store.SignalRepository;
import dev.rowcall.workflow.store.SignalRepository.Signal;
import dev.rowcall.workflow.store.Step;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one run past a wait that is over, and parks it at one that is not. */
final class Waits {

    private static final Logger log = LoggerFactory.getLogger(Waits.class);
    private static final Duration WHILE_UNCOMMITTED = Duration.ofSeconds(1);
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
            throw park(
                    step.dueAt().isPresent() ? sleep : records.save(sleep),
                    Duration.between(attempt.time(), sleep.dueAt().orElseThrow()));
        }
        records.saveLater(sleep.ended(State.DONE, attempt.time(), null));
    }

    /** Returns the record, with the signal or timed out. */
    Step awaitSignal(Step step, Type type, Duration timeout) {
        Step wait = withDeadline(step, timeout);
        Instant deadline = wait.dueAt().orElseThrow();
        boolean overdue = !attempt.time().isBefore(deadline);
        Step after = records.save(tx -> takeSignal(tx, wait, type, overdue));
        if (!after.hasEnded()) {

            throw park(after.name(), overdue ? attempt.time().plus(WHILE_UNCOMMITTED) : deadline, Duration.ZERO);
        }
        return after;
    }

    /** Until the children have all ended, none's end wakes it within that time. */
    Suspension park(Step wait, Duration atLeast) {
        return park(wait.name(), wait.dueAt().orElse(null), atLeast);
    }

    /** A cancelled workflow is parked so from the start, but someone may have made it due. */
    void awaitAllChildren() {
        if (records.all().stream().anyMatch(step -> step.kind() == Kind.CHILD && !step.hasEnded())) {
            throw park(null, null, Duration.ZERO);
        }
    }

    private Suspension park(@Nullable String name, @Nullable Instant until, Duration atLeast) {
        Instant now = attempt.time();
        return end.with(new Outcome.Parked(name, now, until, now.plus(atLeast)));
    }

    private Step withDeadline(Step step, Duration time) {
        if (time == null || time.compareTo(LONGEST) > 0) {
            throw end.invalid("The time of '%s' must be at most 100 years, but is %s".formatted(step.name(), time));
        }
        Duration length = time.isNegative() ? Duration.ZERO : time.truncatedTo(ChronoUnit.MICROS);
        return step.dueAt().isPresent() ? step : step.dueAt(step.startedAt().plus(length));
    }

    /** This one write decides between a signal and the deadline. A signal that cannot be read is kept aside, and ends no wait. */
    private Step takeSignal(Transaction tx, Step wait, Type type, boolean overdue) {
        SignalRepository signals = SignalRepository.of(tx);
        // Asked first, so that a signal which is committed meanwhile is found below.
        boolean timesOut = overdue && !signals.isAnyUncommitted(attempt.id());
        LongFunction<Optional<Signal>> after =
                id -> signals.next(attempt.id(), wait.name(), id, wait.dueAt().orElseThrow());
        for (Optional<Signal> next = after.apply(0);
                next.isPresent();
                next = after.apply(next.get().id())) {
            Signal signal = next.get();
            try {
                values.read(signal.payload(), type, why -> new IllegalArgumentException("It " + why));
                signals.delete(attempt.id(), signal);
                return wait.ended(State.DONE, attempt.time(), signal.payload());
            } catch (IllegalArgumentException unreadable) {
                setAside(signals, signal, Errors.words(unreadable));
            }
        }
        return timesOut ? wait.ended(State.TIMED_OUT, attempt.time(), null) : wait;
    }

    private void setAside(SignalRepository signals, Signal signal, String error) {
        if (signal.error().isEmpty()) {
            log.warn("{} sets a signal '{}' aside, and goes on waiting. {}", attempt, signal.name(), error);
            signals.setAside(attempt.id(), signal, error);
        }
    }
}
