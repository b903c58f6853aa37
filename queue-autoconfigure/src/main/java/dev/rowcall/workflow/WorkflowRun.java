package dev.rowcall.workflow;

import dev.rowcall.ChildJob;
import dev.rowcall.JobContext;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.StepFailedException;
import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepInfo.State;
import dev.rowcall.Workflow;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Errors;
import dev.rowcall.engine.Links;
import dev.rowcall.engine.Outcome;
import dev.rowcall.flow.Results;
import dev.rowcall.flow.Signals;
import dev.rowcall.listener.WorkflowRunner;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.ResultRepository;
import dev.rowcall.store.SignalRepository;
import dev.rowcall.store.Step;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.WaitRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One run of a workflow's method. Each call is answered from its record, or else does its work and makes one. */
final class WorkflowRun implements Workflow {

    private static final Duration LONGEST_WAIT = Duration.ofDays(36_500);

    /**
     * While other children go on, one child's end wakes the workflow only after so long for each that it has. A replay costs
     * far less than that, so replays cannot pile up however many children end.
     */
    private static final Duration BETWEEN_REPLAYS_PER_CHILD = Duration.ofMillis(5);

    private final Workflows.Parts parts;
    private final Attempt attempt;
    private final JobContext job;
    private final RunEnd end;
    private final Records records;
    private final Steps steps;
    private final Compensations compensations;
    private final Thread thread = Thread.currentThread();
    private final Map<String, Integer> uses = new HashMap<>();
    private int children;

    /** The latest record that the method was told of, if that says that something went wrong. */
    private @Nullable Step setback;

    WorkflowRun(Workflows.Parts parts, Attempt attempt, JobContext job) {
        this.parts = parts;
        this.attempt = attempt;
        this.job = job;
        this.end = new RunEnd(attempt);
        this.records = new Records(parts.database(), attempt, end);
        this.steps = new Steps(parts, attempt, records, end);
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
    public <T> T step(String name, Class<T> type, Callable<? extends T> work) {
        return valueOf(step(name, work, false), type);
    }

    @Override
    public void step(String name, Action work) {
        step(name, asCallable(work), false);
    }

    @Override
    public <T> T transactionalStep(String name, Class<T> type, Callable<? extends T> work) {
        return valueOf(step(name, work, true), type);
    }

    @Override
    public void transactionalStep(String name, Action work) {
        step(name, asCallable(work), true);
    }

    @Override
    public String idempotencyKey() {
        return attempt.id() + ":"
                + steps.running().orElseThrow(() -> end.invalid("idempotencyKey() was called outside a step"));
    }

    @Override
    public void onFailure(String name, Action compensation) {
        compensations.register(enter(name, Kind.COMPENSATION), compensation);
    }

    @Override
    public void sleep(String name, Duration time) {
        Step step = waitOf(enter(name, Kind.SLEEP), Kind.SLEEP, time);
        if (!step.hasEnded()) {
            parkUnlessDue(step);
            records.saveLater(step.ended(State.DONE, attempt.time(), null));
        }
        setback = null;
    }

    @Override
    public <T> Optional<T> awaitSignal(String name, Class<T> type, Duration timeout) {
        Step wait = waitOf(enter(name, Kind.SIGNAL), Kind.SIGNAL, timeout);
        Step step = wait.hasEnded() ? wait : records.save(tx -> takeSignal(tx, wait));
        if (!step.hasEnded()) {
            throw park(step);
        }
        return told(step).state() == State.DONE ? Optional.of(valueOf(step, type)) : Optional.empty();
    }

    @Override
    public ChildJob enqueue(String name, String queue, Object payload, JobOptions options) {
        Step.Key key = enter(name, Kind.CHILD);
        Step step = records.find(key).orElseGet(() -> startChild(key, queue, payload, options));
        if (step.redo() && !undoes()) {
            long child = step.childId().orElseThrow();
            records.save(tx -> {
                parts.children().retry(tx, child);
                return records.begin(key, Kind.CHILD).withChild(child);
            });
        }
        children++;
        Links own = attempt.content().links();
        boolean behindThis = own != null
                && queue.equals(attempt.queue())
                && options.orderKey()
                        .filter(order -> order.equals(own.orderKey()))
                        .isPresent();
        return new Child(key, step.childId().orElseThrow(), behindThis);
    }

    private Outcome goForward(WorkflowRunner.Method method) throws Exception {
        try {
            method.run(this);
        } catch (Exception | Error error) {
            if (!end.hasCome() && !attempt.isStopRequested()) {
                prepareToFail(error);
            }
            if (!end.hasCome()) {
                throw error;
            }
        }
        Outcome outcome = end.outcome().orElse(Outcome.DONE);
        records.flush();
        return outcome;
    }

    /** A retry of the job begins anew with the step, wait or child that the method was last told had gone wrong. */
    private void prepareToFail(Throwable error) {
        if (attempt.wouldFail(error) && setback != null) {
            records.saveLater(setback.toRedo());
        }
        records.flush();
        if (compensations.recorded().isEmpty()) {
            attempt.workflow().undoNothing();
        }
    }

    /** The replay only collects the compensations. It ends where the records do, or with the exception that failed the job. */
    private Outcome undo(WorkflowRunner.Method method) throws Exception {
        try {
            method.run(this);
        } catch (Exception | Error error) {
            // It may have broken off for a passing reason, before it came to them all.
            if (!end.hasCome() && !compensations.areAllRegistered() && !attempt.wouldFail(error)) {
                throw error;
            }
        }
        end.endReplay();
        return compensations.runAll();
    }

    /** Checks a call, and returns the key of its record. */
    private Step.Key enter(String name, Kind kind) {
        checkCaller(name);
        try {
            Signals.checkName(name);
        } catch (IllegalArgumentException bad) {
            throw end.invalid(String.valueOf(bad.getMessage()));
        }
        Step.Key first = new Step.Key(name, 1);
        Kind recorded = records.find(first).map(Step::kind).orElse(kind);
        int use = uses.merge(name, 1, Integer::sum);
        if (use > 1 && (kind != Kind.SIGNAL || recorded != Kind.SIGNAL)) {
            throw end.invalid(
                    "The name '" + name + "' is used twice in the workflow. In a loop, add the item's key to it");
        }
        if (recorded != kind) {
            throw end.invalid("The name '%s' is recorded as a %s, and is now used for a %s. Give that another name"
                    .formatted(name, recorded, kind));
        }
        return new Step.Key(name, use);
    }

    private void checkCaller(String name) {
        if (!thread.equals(Thread.currentThread())) {
            throw end.invalid("'" + name
                    + "' was called on another thread than the listener's. For parallel work, enqueue children");
        }
        steps.running().ifPresent(outer -> {
            throw end.invalid(
                    "'%s' was called inside the step '%s', which is not run again. Move it out".formatted(name, outer));
        });
        end.check();
    }

    /** The record if it has ended, or else one to go on with. A replay that is to undo begins nothing, and so ends here. */
    private Step current(Step.Key key, Kind kind) {
        Optional<Step> recorded = records.find(key).filter(step -> !step.redo() || undoes());
        if (undoes() && recorded.filter(Step::hasEnded).isEmpty()) {
            throw end.with(Outcome.INTERRUPTED);
        }
        return recorded.orElseGet(() -> records.begin(key, kind));
    }

    private Step step(String name, Callable<?> work, boolean transactional) {
        Step step = current(enter(name, Kind.STEP), Kind.STEP);
        Step ended = told(step.hasEnded() ? step : steps.run(step, work, transactional));
        if (ended.state() == State.FAILED) {
            throw new StepFailedException(
                    name, Errors.withoutTrace(ended.error().orElse("")));
        }
        return ended;
    }

    private Step waitOf(Step.Key key, Kind kind, Duration time) {
        if (time == null || time.compareTo(LONGEST_WAIT) > 0) {
            throw end.invalid("The time of '%s' must be at most 100 years, but is %s".formatted(key.name(), time));
        }
        Step step = current(key, kind);
        Duration length = time.isNegative() ? Duration.ZERO : time.truncatedTo(ChronoUnit.MICROS);
        return step.dueAt().isPresent() ? step : step.dueAt(step.startedAt().plus(length));
    }

    /** This one write decides between a signal and the deadline. */
    private Step takeSignal(Transaction tx, Step wait) {
        Instant deadline = wait.dueAt().orElseThrow();
        Instant now = attempt.time();
        Optional<SignalRepository.Signal> signal = tx.signals().first(attempt.id(), wait.name(), deadline);
        signal.ifPresent(taken -> tx.signals().delete(attempt.id(), wait.name(), taken));
        return signal.map(taken -> wait.ended(State.DONE, now, taken.payload()))
                .orElseGet(() -> now.isBefore(deadline) ? wait : wait.ended(State.TIMED_OUT, now, null));
    }

    private void parkUnlessDue(Step sleep) {
        if (attempt.time().isBefore(sleep.dueAt().orElseThrow())) {
            throw park(records.find(sleep.key()).isPresent() ? sleep : records.save(sleep));
        }
    }

    private Suspension park(Step wait) {
        Instant until = wait.dueAt().orElse(WaitRepository.NEVER);
        Instant now = attempt.time();
        return end.with(new Outcome.Parked(
                until,
                Duration.between(now, until),
                wait.name(),
                now.plus(BETWEEN_REPLAYS_PER_CHILD.multipliedBy(children))));
    }

    private Step startChild(Step.Key key, String queue, Object payload, JobOptions options) {
        Step step = current(key, Kind.CHILD);
        NewJob child = parts.children().prepare(queue, payload, options, job.partition());
        Step started = records.save(tx -> step.withChild(parts.children().start(tx, attempt.id(), queue, child)));
        attempt.workflow().advanced();
        return started;
    }

    private Step told(Step ended) {
        setback = ended.state() == State.DONE ? null : ended;
        return ended;
    }

    @SuppressWarnings("NullAway")
    private <T> T valueOf(Step step, Class<T> type) {
        String json = records.valueOf(step);
        return json == null
                ? null
                : parts.values()
                        .read(json, type, why -> end.invalid("The recorded value of '" + step.name() + "' " + why));
    }

    private boolean undoes() {
        return attempt.workflow().stage().undoes();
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
        public <T> T await(Class<T> type) {
            Step done = done();
            if (done.bytes() == 0) {
                throw Results.noResult(id, new ResultRepository.State(JobStatus.DONE, null, null));
            }
            return valueOf(done, type);
        }

        @Override
        public void await() {
            done();
        }

        private Step done() {
            checkCaller(key.name());
            if (behindItsParent) {
                throw end.invalid("The child '" + key.name()
                        + "' has the workflow's own order key, so it cannot start while it is awaited");
            }
            Step step = current(key, Kind.CHILD);
            if (!step.hasEnded()) {
                throw park(step);
            }
            if (told(step).state() == State.DONE) {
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
