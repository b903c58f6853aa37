package dev.rowcall.job.store;

import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Stage;

/** A FAILED or CANCELLED job that this transaction has locked. */
public record EndedJob(LinkedJob linked, boolean failed, boolean holdsOrderKey, Stage stage) {

    /** Whether it is a workflow that has failed with nothing undone. */
    public boolean hasStoppedMidway() {
        return failed && stage == Stage.RUNNING;
    }
}
