package dev.rowcall.workflow;

import dev.rowcall.ChildJob;
import dev.rowcall.JobContext;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.StepFailedException;
import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepInfo.State;
import dev.rowcall.StepOptions;
import dev.rowcall.Workflow;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.job.Results;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.ResultRepository;
import dev.rowcall.listener.WorkflowRunner;
import dev.rowcall.task.Errors;
import dev.rowcall.workflow.store.Step;
import dev.rowcall.workflow.store.WaitRepository;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.transaction.PlatformTransactionManager;

/** One run of a workflow's method. Each call is answered from its record, or else does its work and makes one. */
final class WorkflowRun implements Workflow {

    /**
     * While other children go on, one child's end wakes the workflow only after so long for each that it has. A replay costs
     * far less than that, so replays cannot pile up however many children end.
     */
    private static final Duration BETWEEN_REPLAYS_PER_CHILD = Duration.ofMillis(5);

    private final RunServices parts;
    private final Attempt attempt;
    private final JobContext job;
    private final RunEnd end;
    private final Records records;
    private final StepValues values;
    private final Steps steps;
    private final Waits waits;
    private final Calls calls;
    private final Compensations compensations;
    private int children;

    WorkflowRun(
            RunServices parts,
            Supplier<PlatformTransactionManager> transactions,
            Attempt attempt,
            JobContext job,
            History history) {
        this.parts = parts;
        this.attempt = attempt;
        this.job = job;
        this.end = new RunEnd(attempt);
        this.records = new Records(parts.database(), attempt, end, history);
        this.values = new StepValues(parts.values(), records, end, attempt.queue());
        this.steps = new Steps(parts, transactions, attempt, records, values, end);
        this.waits = new Waits(attempt, records, end, parts.values());
        this.calls = new Calls(attempt, records, steps, end, parts.warned());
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
        return attempt.content().keyOfSteps() + ":"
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
        current(name, Kind.SLEEP).filter(step -> !step.hasEnded()).ifPresent(step -> waits.sleep(step, time));
    }

    @Override
    public <T> Optional<T> awaitSignal(String name, ParameterizedTypeReference<T> type, Duration timeout) {
        return current(name, Kind.SIGNAL)
                .map(step -> calls.tell(step.hasEnded() ? step : waits.awaitSignal(step, type.getType(), timeout)))
                .map(step -> values.of(Optional.of(step), type.getType()));
    }

    @Override
    public ChildJob enqueue(String name, String queue, Object payload, JobOptions options) {
        Step.Key key = calls.enter(name, Kind.CHILD);
        Optional<Step> step = records.find(key)
                .or(() -> calls.current(key, Kind.CHILD).map(begun -> startChild(begun, queue, payload, options)));
        long id = step.flatMap(Step::childId).orElse(0L);
        if (step.filter(Step::redo).isPresent() && !attempt.workflow().stage().undoes()) {
            records.save(tx -> {
                parts.children().retry(tx, id);
                return records.begin(key, Kind.CHILD).withChild(id);
            });
        }
        children++;
        LinkedJob own = attempt.content().linked();
        return new Child(
                key,
                id,
                own != null
                        && queue.equals(attempt.queue())
                        && options.orderKey()
                                .filter(order -> order.equals(own.orderKey()))
                                .isPresent());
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
        Outcome outcome = end.outcome().orElse(Outcome.DONE);
        records.flush();
        return outcome;
    }

    private void prepareToFail(Throwable error) {
        if (attempt.wouldFail(error) && !attempt.isStopRequested()) {
            calls.redoCausesOf(error);
        }
        records.flush();
        if (compensations.recorded().isEmpty()) {
            attempt.workflow().undoNothing();
        }
    }

    /** The replay only collects the compensations. It ends where the records do, or with the exception that failed the job. */
    private Outcome undo(WorkflowRunner.Method method) throws Exception {
        if (attempt.workflow().stage() == Stage.CANCELLING) {
            waits.awaitAllChildren();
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
        return compensations.runAll();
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

    private Step startChild(Step begun, String queue, Object payload, JobOptions options) {
        NewJob child = parts.children().prepare(queue, payload, options, job.partition());
        Step started = records.save(tx -> begun.withChild(parts.children().start(tx, attempt.id(), queue, child)));
        attempt.workflow().advanced();
        return started;
    }

    private final class Child implements ChildJob {

        private final Step.Key key;
        private final long id;
        private final boolean behindItsParent;

        Child(Step.Key key, long id, boolean behindItsParent) {
            this.key = key;
            this.id = id;
            this.behindItsParent = behindItsParent;
        }

        @Override
        public long id() {
            return id;
        }

        @Override
        public <T> T await(ParameterizedTypeReference<T> type) {
            Optional<Step> done = done();
            if (done.filter(step -> step.bytes() == 0).isPresent()) {
                throw Results.noResult(id, new ResultRepository.State(JobStatus.DONE, null, null));
            }
            return values.of(done, type.getType());
        }

        @Override
        public void await() {
            done();
        }

        private Optional<Step> done() {
            calls.checkCaller(key.name());
            if (behindItsParent) {
                throw end.invalid("The child '" + key.name()
                        + "' has the workflow's own order key, so it cannot start while it is awaited");
            }
            return calls.current(key, Kind.CHILD).map(this::ifDone);
        }

        private Step ifDone(Step step) {
            if (!step.hasEnded()) {
                throw waits.park(step, BETWEEN_REPLAYS_PER_CHILD.multipliedBy(children));
            }
            if (calls.tell(step).state() == State.DONE) {
                return step;
            }
            String error = step.error().orElse(null);
            throw Results.noResult(
                    id,
                    WaitRepository.DELETED.equals(error)
                            ? null
                            : new ResultRepository.State(
                                    JobStatus.valueOf(step.state().name()), null, error));
        }
    }
}
