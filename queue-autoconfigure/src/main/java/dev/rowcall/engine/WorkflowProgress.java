package dev.rowcall.engine;

/** What a workflow's run tells the engine. It stays as the claim found it for any other job. */
public final class WorkflowProgress {

    private volatile Stage stage;
    private volatile boolean advanced;
    private volatile boolean nothingToUndo;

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

    /** A step has finished. */
    public void advanced() {
        advanced = true;
    }

    /** If this run fails the job, the job ends at once. */
    public void undoNothing() {
        nothingToUndo = true;
    }

    boolean hasAdvanced() {
        return advanced;
    }

    boolean undoesBeforeFailing() {
        return stage == Stage.RUNNING && !nothingToUndo;
    }
}
