package dev.rowcall.engine.port;

/** How far a job that is a workflow has come. */
public enum Stage {
    /** It has no records, like any other job. */
    NEW,
    RUNNING,
    /** It has failed for good, and undoes its steps before it ends so. */
    FAILING,
    /** The same after a cancel. */
    CANCELLING;

    public boolean undoes() {
        return this == FAILING || this == CANCELLING;
    }
}
