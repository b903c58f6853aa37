package dev.rowcall.engine;

import dev.rowcall.StepOptions;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.task.Ticker;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a workflow's run tells the engine. It stays as the claim found it for any other job. */
public final class WorkflowProgress {
    private record RunningStep(int attempt, StepOptions options, Thread thread, long since) {}

    private final Ticker ticker;
    private volatile Stage stage;
    private volatile boolean advanced;
    private volatile boolean followed;
    private volatile @Nullable RunningStep step;
    private volatile @Nullable Exception overdue;
    private volatile boolean nothingToUndo;
    private volatile @Nullable Outcome afterTimeout;

    WorkflowProgress(Stage stage, Ticker ticker) {
        this.ticker = ticker;
        this.stage = stage;
    }

    public Stage stage() {
        return stage;
    }

    /** Comes before each write of its records. */
    public void recording() {
        stage = stage == Stage.NEW ? Stage.RUNNING : stage;
    }

    /** This thread begins the work of a step's attempt with this number. */
    public synchronized void beginStep(int attempt, StepOptions options) {
        step = new RunningStep(attempt, options, Thread.currentThread(), ticker.nanos());
    }

    /** Throws if the work was interrupted at its timeout, whatever it made of that. */
    public synchronized void endStep() throws Exception {
        Exception timeout = overdue;
        step = null;
        overdue = null;
        if (timeout != null) {
            Thread.interrupted();
            throw timeout;
        }
    }

    /** Empty between steps. */
    public Optional<Integer> stepAttempt() {
        return Optional.ofNullable(step).map(RunningStep::attempt);
    }

    /** Empty unless the running step has a number of its own. */
    public Optional<Integer> stepMaxAttempts() {
        return Optional.ofNullable(step).flatMap(running -> running.options().maxAttempts());
    }

    public boolean isStepOverdue() {
        return overdue != null;
    }

    /** A step has finished. */
    public void advanced() {
        advanced = true;
    }

    /** If this run fails the job, the job ends at once. */
    public void undoNothing() {
        nothingToUndo = true;
    }

    /** Has the features hear of its end even if that is DONE. */
    public void followItsEnd() {
        followed = true;
    }

    /** While the run counts its own attempts: what a timeout leads to, in place of a failed attempt. Null once it no longer does. */
    public void onTimeout(@Nullable Outcome outcome) {
        afterTimeout = outcome;
    }

    Optional<Outcome> afterTimeout() {
        return Optional.ofNullable(afterTimeout);
    }

    boolean hasAdvanced() {
        return advanced;
    }

    boolean undoesBeforeFailing() {
        return stage == Stage.RUNNING && !nothingToUndo;
    }

    synchronized void interruptIfOverdue() {
        RunningStep running = step;
        if (running != null && overdue == null) {
            running.options()
                    .timeout()
                    .filter(timeout -> ticker.nanos() - running.since() >= timeout.toNanos())
                    .ifPresent(timeout -> {
                        overdue = Attempt.overdue("step", running.thread(), timeout);
                        running.thread().interrupt();
                    });
        }
    }

    /** Whether the features must hear of this outcome for the workflow's sake. */
    boolean isFollowedAfter(Outcome outcome) {
        return followed || (stage != Stage.NEW && !(outcome instanceof Outcome.Done));
    }
}
