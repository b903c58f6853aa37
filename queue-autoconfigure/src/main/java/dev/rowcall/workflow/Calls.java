package dev.rowcall.workflow;

import dev.rowcall.JobResultException;
import dev.rowcall.StepFailedException;
import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepInfo.State;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.task.Errors;
import dev.rowcall.workflow.store.Step;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Matches the calls of one run with their records, and remembers which of them went wrong. */
final class Calls {
    private static final Logger log = LoggerFactory.getLogger(Calls.class);

    /** Ends a loop whose condition only a real call would have changed. */
    private static final int MOST_PASSED_OVER = 1_000;

    private final Attempt attempt;
    private final Records records;
    private final Steps steps;
    private final PublishedState state;
    private final RunEnd end;
    private final Set<String> warned;
    private final Thread thread = Thread.currentThread();
    private final Map<String, Integer> uses = new HashMap<>();

    private final Set<Step.Key> told = new HashSet<>();
    private final Set<Step.Key> dismissed = new HashSet<>();
    private @Nullable Step setback;
    private int passedOver;
    private boolean passedOverLast;

    /** The set has the queues whose methods are known to go on after the end of a run. */
    Calls(Attempt attempt, Records records, Steps steps, PublishedState state, RunEnd end, Set<String> warned) {
        this.state = state;
        this.warned = warned;
        this.attempt = attempt;
        this.records = records;
        this.steps = steps;
        this.end = end;
    }

    /** Checks a call, and returns the key of its record. */
    Step.Key enter(String name, Kind kind) {
        return enter(name, kind, kind == Kind.SIGNAL);
    }

    /** The same for a race of children, whose name can be used again as a signal's can. */
    Step.Key enterRace(String name) {
        return enter(name, Kind.CHILD, true);
    }

    /** The same for a child's wait that has a deadline. Its record is a later one of the child's name. */
    Step.Key enterWaitFor(Step.Key child) {
        checkCaller(child.name());
        return new Step.Key(child.name(), uses.merge(child.name(), 1, Integer::sum));
    }

    private Step.Key enter(String name, Kind kind, boolean repeats) {
        checkCaller(name);
        Optional<Step> first = records.find(new Step.Key(name, 1));
        if (first.isEmpty()) {
            checkName(name);
        }
        Kind recorded = first.map(Step::kind).orElse(kind);
        int use = uses.merge(name, 1, Integer::sum);
        boolean wasRepeatable = repeats
                && (kind == Kind.SIGNAL
                        ? recorded == Kind.SIGNAL
                        : first.flatMap(Step::childId).isEmpty() && recorded == Kind.CHILD);
        if (use > 1 && !wasRepeatable) {
            throw end.invalid(
                    "The name '" + name + "' is used twice in the workflow. In a loop, add the item's key to it");
        }
        if (recorded != kind) {
            throw end.invalid("The name '%s' is recorded as a %s, and is now used for a %s. Give that another name"
                    .formatted(name, recorded, kind));
        }
        return new Step.Key(name, use);
    }

    void checkName(String name) {
        try {
            Signals.checkName(name);
        } catch (IllegalArgumentException bad) {
            throw end.invalid(String.valueOf(bad.getMessage()));
        }
    }

    void checkCaller(String name) {
        if (!thread.equals(Thread.currentThread())) {
            throw end.invalid("'" + name
                    + "' was called on another thread than the listener's. For parallel work, enqueue children");
        }
        steps.running().ifPresent(outer -> {
            throw end.invalid(
                    "'%s' was called inside the step '%s', which is not run again. Move it out".formatted(name, outer));
        });
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            throw end.invalid(
                    ("'%s' was called inside the transaction '%s', which a wait or a failure would roll back with the records of"
                                    + " finished steps. Take @Transactional off the methods that use the Workflow, and use transactionalStep")
                            .formatted(
                                    name,
                                    Objects.toString(
                                            TransactionSynchronizationManager.getCurrentTransactionName(), "unnamed")));
        }
        if (end.hasCome() && warned.add(attempt.queue())) {
            log.warn(
                    "{} calls '{}' after its run has ended, so that call does nothing. Unless it stands in a finally block, the method has caught the"
                            + " Error that ends a run, as catch (Throwable) and Kotlin's runCatching do. Catch Exception",
                    attempt,
                    name);
        }
        end.check();
    }

    /**
     * The record if it has ended, or else one to go on with. A replay that is to undo begins nothing. It ends at such a call, unless
     * there are records still to come to, as after a deploy that has added a step. Then this is empty, and the call does nothing.
     */
    Optional<Step> current(Step.Key key, Kind kind) {
        Optional<Step> recorded = records.find(key);
        if (!attempt.workflow().stage().undoes()) {
            Step step = recorded.filter(found -> !found.redo()).orElseGet(() -> records.begin(key, kind));
            if (!step.hasEnded()) {
                state.storeUnlessBehind(this::hasComeToAllRecords);
            }
            return Optional.of(step);
        }
        passedOverLast = recorded.filter(Step::hasEnded).isEmpty();
        if (passedOverLast && (passedOver++ == MOST_PASSED_OVER || hasComeToAllRecords())) {
            throw end.with(Outcome.INTERRUPTED);
        }
        return recorded.filter(Step::hasEnded);
    }

    boolean hasComeToAllRecords() {
        return records.all().stream().allMatch(step -> uses.getOrDefault(step.name(), 0) >= step.occurrence());
    }

    /** Whether a compensation is new, and follows a call that did nothing. It then has nothing to undo. */
    boolean followsNothing(Step.Key compensation) {
        return passedOverLast && records.find(compensation).isEmpty();
    }

    /** The method is about to learn how this has ended. */
    Step tell(Step ended) {
        if (ended.childId().isPresent()) {
            told.add(ended.key());
        }
        setback = ended.state() == State.DONE ? null : ended;
        return ended;
    }

    /** The method has no more use for this child. */
    void dismiss(Step.Key child) {
        dismissed.add(child);
    }

    boolean isDismissed(Step.Key child) {
        return dismissed.contains(child);
    }

    /**
     * Has a retry of the job begin anew with what the error names, or else with the last call if that went wrong. So too with
     * the children that went wrong and were not awaited yet.
     */
    void redoCausesOf(Throwable error) {
        Errors.chain(error)
                .flatMap(cause -> records.all().stream().filter(step -> isNamedBy(cause, step)))
                .findFirst()
                .or(() -> Optional.ofNullable(setback))
                .ifPresent(step -> records.saveLater(step.toRedo()));
        records.redoChildren(child -> !told.contains(child.key()) && !isDismissed(child.key()));
    }

    private static boolean isNamedBy(Throwable error, Step step) {
        boolean named = error instanceof StepFailedException failed
                ? failed.step().equals(step.name())
                : error instanceof JobResultException child && step.childId().equals(Optional.of(child.jobId()));
        return named && step.hasEnded() && step.state() != State.DONE;
    }
}
