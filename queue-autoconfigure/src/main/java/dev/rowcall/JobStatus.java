package dev.rowcall;

/** Where a job is in its life. */
public enum JobStatus {
    /** Held back by the earlier jobs of its order key or by the group that it follows, or a workflow at one of its waits. */
    WAITING,
    /** Runs once its run time has come: a new job, or one between attempts. */
    READY,
    /** Claimed by a node, under a lease. */
    PROCESSING,
    /** Its handler returned. */
    DONE,
    /** Its attempts are spent: the dead letter. It keeps its payload and error, and can be retried. */
    FAILED,
    /** Cancelled; it does not run unless it is retried. */
    CANCELLED
}
