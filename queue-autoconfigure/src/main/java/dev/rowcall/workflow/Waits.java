package dev.rowcall.workflow;

import dev.rowcall.Signal;
import dev.rowcall.StepInfo.State;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Values;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Errors;
import dev.rowcall.workflow.store.SignalRepository;
import dev.rowcall.workflow.store.Step;
import dev.rowcall.workflow.store.StepRepository;
import dev.rowcall.workflow.store.StoredSignal;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.ParameterizedTypeReference;

/** Takes one run past a sleep or a wait for signals that is over, and parks it at one that is not. */
final class Waits {
    private static final Logger log = LoggerFactory.getLogger(Waits.class);
    private static final Duration WHILE_UNCOMMITTED = Duration.ofSeconds(1);

    private final Attempt attempt;
    private final Records records;
    private final RunEnd end;
    private final Values values;
    private final SignalTypes types;
    private @Nullable Consumer<Transaction> givingBack;

    Waits(Attempt attempt, Records records, RunEnd end, Values values, SignalTypes types) {
        this.types = types;
        this.attempt = attempt;
        this.records = records;
        this.end = end;
        this.values = values;
    }

    void sleep(Step step, Deadline deadline) {
        Step sleep = deadline.applyTo(step, end);
        Instant until = sleep.dueAt().orElseThrow();
        if (attempt.time().isBefore(until)) {
            if (step.dueAt().isEmpty()) {
                records.save(sleep);
            }
            throw end.with(new Outcome.Parked(sleep.name(), attempt.time(), until));
        }
        records.saveLater(sleep.ended(State.DONE, attempt.time(), null));
    }

    /** Returns the record, with the signal or timed out. */
    Step awaitSignal(Step step, Type type, Deadline deadline) {
        Step wait = deadline.applyTo(step, end);
        types.note(attempt.queue(), wait.name(), type);
        return await(wait, List.of(), signals -> takeReadable(signals, wait, type));
    }

    /** The same for a race. */
    Step awaitAnySignal(Step step, List<String> names, Deadline deadline) {
        Step race = deadline.applyTo(step, end);
        return await(
                race,
                names,
                signals -> signals.firstOf(attempt.id(), names, race.dueAt().orElseThrow())
                        .map(first -> {
                            signals.delete(attempt.id(), first);
                            return race.wonBy(first.name(), attempt.time(), first.payload());
                        }));
    }

    /** What the method gets of a race that has been won. */
    Signal winnerOf(Step race) {
        return new Signal() {
            @Override
            public String name() {
                // A deploy may have made a race of a wait for one signal.
                return race.winner().orElse(race.name());
            }

            @Override
            public <T> T payload(ParameterizedTypeReference<T> type) {
                String json = Objects.requireNonNull(records.valueOf(race));
                types.note(attempt.queue(), name(), type.getType());
                return values.read(
                        end.withCodec(() -> values.decode(json)),
                        type.getType(),
                        why -> reopen(race, name(), json, "It " + why));
            }
        };
    }

    /** Comes after the method, since it may have read a winner in a step's transaction, which is then rolled back. */
    void giveBackAnUnreadableWinner() {
        Optional.ofNullable(givingBack).ifPresent(records::change);
    }

    /** This one write decides between a signal and the deadline. */
    private Step await(Step wait, List<String> race, Function<SignalRepository, Optional<Step>> take) {
        Instant deadline = wait.dueAt().orElseThrow();
        boolean overdue = !attempt.time().isBefore(deadline);
        Step after = records.save(tx -> {
            SignalRepository signals = SignalRepository.of(tx);
            // Asked first, so that a signal which is committed meanwhile is found below.
            boolean timesOut = overdue && !signals.isAnyUncommitted(attempt.id());
            return take.apply(signals).orElse(timesOut ? wait.ended(State.TIMED_OUT, attempt.time(), null) : wait);
        });
        if (!after.hasEnded()) {
            Instant now = attempt.time();
            throw end.with(new Outcome.Parked(
                    wait.name(),
                    now,
                    overdue ? now.plus(WHILE_UNCOMMITTED) : deadline,
                    now,
                    race,
                    types.outlines(attempt.queue(), race.isEmpty() ? List.of(wait.name()) : race)));
        }
        return after;
    }

    /** A signal that cannot be read is kept aside, and ends no wait. */
    private Optional<Step> takeReadable(SignalRepository signals, Step wait, Type type) {
        LongFunction<Optional<StoredSignal>> after =
                id -> signals.next(attempt.id(), wait.name(), id, wait.dueAt().orElseThrow());
        for (Optional<StoredSignal> next = after.apply(0);
                next.isPresent();
                next = after.apply(next.get().id())) {
            StoredSignal signal = next.get();
            try {
                values.read(signal.payload(), type, why -> new IllegalArgumentException("It " + why));
                signals.delete(attempt.id(), signal);
                return Optional.of(wait.ended(State.DONE, attempt.time(), signal.payload()));
            } catch (IllegalArgumentException unreadable) {
                if (signal.error().isEmpty()) {
                    warn(signal.name(), Errors.words(unreadable));
                    signals.setAside(attempt.id(), signal, Errors.words(unreadable));
                }
            }
        }
        return Optional.empty();
    }

    /** A race learns the type of its winner only after it has taken that. It can give it back as long as no later record rests on it. */
    private Suspension reopen(Step race, String name, String json, String error) {
        if (!records.isLast(race) || attempt.workflow().stage().undoes()) {
            return end.invalid("The signal '%s' has won '%s'. %s".formatted(name, race.name(), error));
        }
        warn(name, error);
        givingBack = tx -> {
            StepRepository.of(tx).reopen(attempt.id(), race.key());
            SignalRepository.of(tx).addAside(attempt.id(), name, json, error);
        };
        return end.with(Outcome.INTERRUPTED);
    }

    private void warn(String name, String error) {
        log.warn("{} sets a signal '{}' aside, and goes on waiting. {}", attempt, name, error);
    }
}
