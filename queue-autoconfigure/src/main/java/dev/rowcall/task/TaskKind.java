package dev.rowcall.task;

/** The tasks of a {@link TaskGroups group} wait for a thread only behind others of their kind. */
public enum TaskKind {
    /** On the way of each job. */
    JOBS(6, 3),
    /** Keeps claims alive, or ends them. It takes no connection from the pool. */
    LEASES(3, 2),
    UPKEEP(3, 2),
    /** Long work that may be due in all groups at once. */
    SLOW(2, 1);

    final int threadsPerServer;
    final int threadsPerGroup;

    TaskKind(int threadsPerServer, int threadsPerGroup) {
        this.threadsPerServer = threadsPerServer;
        this.threadsPerGroup = threadsPerGroup;
    }
}
