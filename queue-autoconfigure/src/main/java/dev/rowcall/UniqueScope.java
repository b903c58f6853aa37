package dev.rowcall;

/** How long a job holds its unique key. The holder's scope decides, not that of a later enqueue. */
public enum UniqueScope {
    /** Until it is {@code DONE}, {@code FAILED} or {@code CANCELLED}. */
    UNFINISHED,
    /**
     * Until it is first claimed, so that a request made during a run gets a run of its own. A job whose id was returned
     * does not start before the transaction that asked for it has ended, and so sees that transaction's writes. If such a
     * transaction makes it miss its turn, later requests get a run of their own too.
     */
    UNSTARTED
}
