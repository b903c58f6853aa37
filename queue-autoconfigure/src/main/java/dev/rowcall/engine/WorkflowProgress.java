package dev.rowcall.engine;

import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Stage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a workflow's run tells the engine. It stays as the claim found it for any other job. */
public final class WorkflowProgress {

    private volatile Stage stage;
    private volatile boolean advanced;
    private volatile int stepAttempt;
    private volatile boolean nothingToUndo;
    private volatile @Nullable Outcome afterTimeout;

    WorkflowProgress(Stage stage) {
        this.stage = stage;
    }

    public Stage stage() {
        return stage;
    }

    /** Comes before each write of its records. */
    public void recording() {
        stage = stage == Stage.NEW ? Stage.RUNNING : stage;
    }

    /** The number of the attempt of the step whose work is running, and 0 between steps. */
    public void inStep(int attempt) {
        stepAttempt = attempt;
    }

    public int stepAttempt() {
        return stepAttempt;
    }

    /** A step has finished. */
    public void advanced() {
        advanced = true;
    }

    /** If this run fails the job, the job ends at once. */
    public void undoNothing() {
        nothingToUndo = true;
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
}
