package dev.rowcall.workflow;

import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepInfo.State;
import dev.rowcall.StepOptions;
import dev.rowcall.Workflow;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.task.Errors;
import dev.rowcall.workflow.store.Step;
import dev.rowcall.workflow.store.StepRepository;
import dev.rowcall.workflow.store.WaitRepository;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one run has registered to undo its steps. */
final class Compensations {

    private static final Logger log = LoggerFactory.getLogger(Compensations.class);
    private static final String FAILURE = "The compensation '";
    private static final String NOT_REACHED =
            "The workflow no longer comes to its onFailure call, since its code or what that depends on has changed";

    private static final String CUT_SHORT =
            "It has not returned. It is running, or was cut short by its timeout or its node's end";

    private record Registered(Step.Key key, StepOptions options, Workflow.Action action) {}

    private final Attempt attempt;
    private final Records records;
    private final Steps steps;
    private final Deque<Registered> latestFirst = new ArrayDeque<>();

    Compensations(Attempt attempt, Records records, Steps steps) {
        this.attempt = attempt;
        this.records = records;
        this.steps = steps;
    }

    void register(Step.Key key, StepOptions options, Workflow.Action action) {
        latestFirst.push(new Registered(key, options, action));
        if (records.find(key).isEmpty()) {
            records.saveLater(records.begin(key, Kind.COMPENSATION));
            // Only a job with records is run again to undo, and that run must get past the sleeps that this one has.
            if (!records.isAnyStored() || records.hasUnsaved(Kind.SLEEP)) {
                records.flush();
            }
        }
    }

    /** In this run or an earlier one. */
    List<Step> recorded() {
        return records.all().stream()
                .filter(step -> step.kind() == Kind.COMPENSATION)
                .toList();
    }

    boolean areAllRegistered() {
        return latestFirst.size() == recorded().size();
    }

    /** Runs those that have not ended, and returns how the job ends. One that fails for good keeps no other from running. */
    Outcome runAll(Predicate<Step.Key> isDismissed) {
        for (Registered next : latestFirst) {
            Step step = records.find(next.key()).orElseThrow();
            if (!step.hasEnded() || step.redo()) {
                run(step.redo() ? records.begin(next.key(), Kind.COMPENSATION) : step, next);
            }
        }
        List<Step> failed = recorded().stream()
                .filter(step -> step.state() != State.DONE)
                .map(step ->
                        step.hasEnded() ? step : step.attempted(NOT_REACHED).ended(State.FAILED, attempt.time(), null))
                .toList();
        failed.forEach(step -> records.saveLater(step.toRedo()));
        if (recorded().isEmpty()) {
            records.redoChildren(child -> child.state() == State.CANCELLED && !isDismissed.test(child.key()));
        }
        records.flush();
        Stage stage = attempt.workflow().stage();
        Optional<String> cause = records.inTransaction(tx -> {
            records.lock(tx);
            new WaitRepository(tx)
                    .retryIn(
                            attempt.id(), !failed.isEmpty() ? stage : recorded().isEmpty() ? Stage.RUNNING : null);
            return StepRepository.of(tx).lastError(attempt.id());
        });
        if (stage == Stage.CANCELLING && failed.isEmpty()) {
            return Outcome.CANCELLED;
        }
        String error = error(failed, stage == Stage.CANCELLING ? "The job was cancelled" : cause.orElse(""));
        log.error("{} is FAILED, and has run its compensations: {}", attempt, Errors.withoutTrace(error));
        return new Outcome.Failed(error);
    }

    /** The attempt is counted beforehand, since it may never come back. One such is spared, as that may have been a shutdown. */
    private void run(Step step, Registered compensation) {
        if (step.attempts() > compensation.options().maxAttempts().orElse(attempt.maxAttempts())) {
            records.save(step.ended(State.FAILED, attempt.time(), null));
            return;
        }
        records.save(step.attempted(CUT_SHORT));
        attempt.workflow().onTimeout(new Outcome.Parked(step.name(), attempt.time(), attempt.time()));
        steps.run(step, WorkflowRun.asCallable(compensation.action()), Object.class, compensation.options());
        attempt.workflow().onTimeout(null);
    }

    /** It names the first that failed. The cause may have such a line from before a retry. */
    private static String error(List<Step> failed, String cause) {
        return Errors.cut(Stream.concat(
                        failed.stream()
                                .limit(1)
                                .map(step -> "%s%s' failed for good, as one of %d: %s"
                                        .formatted(
                                                FAILURE,
                                                step.name(),
                                                failed.size(),
                                                Errors.withoutTrace(step.error().orElse("")))),
                        cause.lines().filter(line -> !line.startsWith(FAILURE)))
                .collect(Collectors.joining("\n")));
    }
}
