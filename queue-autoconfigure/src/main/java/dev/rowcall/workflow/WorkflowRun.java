package dev.rowcall.workflow;

import dev.rowcall.ChildJob;
import dev.rowcall.JobContext;
import dev.rowcall.JobOptions;
import dev.rowcall.Signal;
import dev.rowcall.StepFailedException;
import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepInfo.State;
import dev.rowcall.StepOptions;
import dev.rowcall.Workflow;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.listener.WorkflowRunner;
import dev.rowcall.task.Errors;
import dev.rowcall.workflow.store.Step;
import dev.rowcall.workflow.store.WorkflowRepository;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.transaction.PlatformTransactionManager;

/** One run of a workflow's method. Each call is answered from its record, or else does its work and makes one. */
final class WorkflowRun implements Workflow {

    private final Attempt attempt;
    private final JobContext job;
    private final RunEnd end;
    private final Records records;
    private final StepValues values;
    private final Steps steps;
    private final Waits waits;
    private final Calls calls;
    private final PublishedState state;
    private final RunServices parts;
    private final Compensations compensations;
    private final ChildCalls children;

    WorkflowRun(
            RunServices parts,
            Supplier<PlatformTransactionManager> transactions,
            Attempt attempt,
            JobContext job,
            History history) {

        this.attempt = attempt;
        this.job = job;
        this.end = new RunEnd(attempt);
        this.records = new Records(parts.database(), attempt, end, history);
        this.values = new StepValues(parts.values(), records, end, attempt.queue());
        this.steps = new Steps(parts, transactions, attempt, records, values, end);
        this.waits = new Waits(attempt, records, end, parts.values(), parts.signalTypes());
        this.parts = parts;
        this.state = new PublishedState(
                attempt,
                records,
                json -> written(() -> parts.values().encode(attempt.queue(), json)),
                stored -> written(() -> parts.values().decode(stored)));
        this.calls = new Calls(attempt, records, steps, state, end, parts.warned());
        this.children = new ChildCalls(parts.children(), attempt, records, calls, values, end);
        this.compensations = new Compensations(attempt, records, steps);
    }

    static Callable<Object> asCallable(Action work) {
        return () -> {
            work.run();
            return Optional.empty();
        };
    }

    /** Runs the method, and the compensations if it is their turn. */
    Outcome run(WorkflowRunner.Method method) throws Exception {
        try {
            records.load();
            return attempt.workflow().stage().undoes() ? undo(method) : goForward(method);
        } catch (Suspension early) {
            return end.outcome()
                    .orElseThrow(() -> new IllegalStateException("The Workflow of an earlier run was used"));
        }
    }

    @Override
    public JobContext job() {
        return job;
    }

    @Override
    public <T> T step(
            String name, ParameterizedTypeReference<T> type, StepOptions options, Callable<? extends T> work) {
        return values.of(step(name, work, type.getType(), options), type.getType());
    }

    @Override
    public void step(String name, StepOptions options, Action work) {
        step(name, asCallable(work), Object.class, options);
    }

    @Override
    public Instant now(String name) {
        // As text, since the application's Jackson may round a time.
        String time = step(name, String.class, () -> attempt.time().toString());
        return Instant.parse(Objects.requireNonNullElse(time, attempt.time().toString()));
    }

    @Override
    public String idempotencyKey() {
        long round = records.standing().round();
        return attempt.content().keyOfSteps() + (round == 1 ? "" : "/" + round) + ":"
                + steps.running().orElseThrow(() -> end.invalid("idempotencyKey() was called outside a step"));
    }

    @Override
    public void onFailure(String name, StepOptions options, Action compensation) {
        Step.Key key = calls.enter(name, Kind.COMPENSATION);
        if (!calls.followsNothing(key)) {
            compensations.register(key, options, compensation);
        }
    }

    @Override
    public void sleep(String name, Duration time) {
        sleep(name, Deadline.after(time));
    }

    @Override
    public void sleepUntil(String name, Instant time) {
        sleep(name, Deadline.at(time));
    }

    @Override
    public <T> Optional<T> awaitSignal(String name, ParameterizedTypeReference<T> type, Duration timeout) {
        return awaitSignal(name, type.getType(), Deadline.after(timeout));
    }

    @Override
    public <T> Optional<T> awaitSignal(String name, ParameterizedTypeReference<T> type, Instant deadline) {
        return awaitSignal(name, type.getType(), Deadline.at(deadline));
    }

    @Override
    public Optional<Signal> awaitAnySignal(String name, Duration timeout, String... signals) {
        return awaitAnySignal(name, Deadline.after(timeout), signals);
    }

    @Override
    public Optional<Signal> awaitAnySignal(String name, Instant deadline, String... signals) {
        return awaitAnySignal(name, Deadline.at(deadline), signals);
    }

    @Override
    public ChildJob enqueue(String name, String queue, Object payload, JobOptions options) {
        return children.enqueue(name, queue, payload, options);
    }

    @Override
    public ChildJob awaitAnyChild(String name, Collection<? extends ChildJob> runners) {
        return children.awaitAny(name, runners);
    }

    @Override
    public void publishState(Object value) {
        calls.checkCaller("publishState");
        if (!attempt.workflow().stage().undoes()) {
            state.publish(written(() -> parts.values().asJson("state", attempt.queue(), value)));
        }
    }

    @Override
    public void continueWith(Object payload) {
        calls.checkCaller("continueWith");
        if (!attempt.workflow().stage().undoes()) {
            String json = written(() -> parts.children().enqueuer().writePayload(attempt.queue(), payload));
            state.store();
            children.awaitAll();
            records.change(tx -> new WorkflowRepository(tx).beginRound(attempt.id(), json));
        }
        throw end.with(Outcome.INTERRUPTED);
    }

    private String written(Supplier<String> json) {
        try {
            return end.withCodec(json);
        } catch (IllegalArgumentException unstorable) {
            throw end.invalid(String.valueOf(unstorable.getMessage()));
        }
    }

    private Outcome goForward(WorkflowRunner.Method method) throws Exception {
        try {
            method.run(this);
            if (end.hasCome()) {
                end.swallowed();
            }
        } catch (Exception | Error error) {
            if (!end.hasCome()) {
                prepareToFail(error);
                throw error;
            }
            if (Errors.chain(error).noneMatch(Suspension.class::isInstance)) {
                end.swallowed();
            }
        }
        waits.giveBackAnUnreadableWinner();
        Optional<Outcome> early = end.outcome();
        if (early.isEmpty()) {
            state.store();
        }
        records.flush();
        return early.orElse(Outcome.DONE);
    }

    private void prepareToFail(Throwable error) {
        if (attempt.wouldFail(error) && !attempt.isStopRequested()) {
            calls.redoCausesOf(error);
        }
        if (calls.hasComeToAllRecords()) {
            state.store();
        }
        records.flush();
        if (compensations.recorded().isEmpty()) {
            attempt.workflow().undoNothing();
        }
    }

    /** The replay only collects the compensations. It ends where the records do, or with the exception that failed the job. */
    private Outcome undo(WorkflowRunner.Method method) throws Exception {
        if (attempt.workflow().stage() == Stage.CANCELLING) {
            children.awaitAllCancelled();
        }
        try {
            method.run(this);
        } catch (Exception | Error error) {
            // It may have broken off for a passing reason, before it came to them all.
            if (!end.hasCome() && !compensations.areAllRegistered() && !attempt.wouldFail(error)) {
                throw error;
            }
        }
        if (compensations.areAllRegistered()) {
            end.overlookMistake();
        }
        end.endReplay();
        return compensations.runAll(calls::isDismissed);
    }

    private Optional<Step> current(String name, Kind kind) {
        return calls.current(calls.enter(name, kind), kind);
    }

    private Optional<Step> step(String name, Callable<?> work, Type type, StepOptions options) {
        Optional<Step> ended = current(name, Kind.STEP)
                .map(step -> calls.tell(step.hasEnded() ? step : steps.run(step, work, type, options)));
        ended.filter(step -> step.state() == State.FAILED).ifPresent(failed -> {
            throw new StepFailedException(
                    name, Errors.withoutTrace(failed.error().orElse("")), failed.errorTypes());
        });
        return ended;
    }

    private void sleep(String name, Deadline deadline) {
        current(name, Kind.SLEEP).filter(step -> !step.hasEnded()).ifPresent(step -> waits.sleep(step, deadline));
    }

    private <T> Optional<T> awaitSignal(String name, Type type, Deadline deadline) {
        return current(name, Kind.SIGNAL)
                .map(step -> calls.tell(step.hasEnded() ? step : waits.awaitSignal(step, type, deadline)))
                .map(step -> values.of(Optional.of(step), type));
    }

    private Optional<Signal> awaitAnySignal(String name, Deadline deadline, String... signals) {
        if (signals.length == 0) {
            throw end.invalid("The race '" + name + "' names no signal");
        }
        Stream.of(signals).forEach(calls::checkName);
        return current(name, Kind.SIGNAL)
                .map(step ->
                        calls.tell(step.hasEnded() ? step : waits.awaitAnySignal(step, List.of(signals), deadline)))
                .filter(race -> race.state() == State.DONE)
                .map(waits::winnerOf);
    }
}
