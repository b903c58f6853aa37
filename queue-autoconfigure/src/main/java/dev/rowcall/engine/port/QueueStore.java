package dev.rowcall.engine.port;

import java.time.Duration;
import java.util.Collection;
import java.util.List;

/**
 * The engine's port to one queue table. Each call is one transaction. Every write after the claim names the claim's
 * lease, and leaves a row alone that is no longer under it.
 */
public interface QueueStore {

    /** What {@link #settle} returns for a settlement that it left out, since another transaction holds one of its rows. */
    int LOCKED = -1;

    LaneOrder laneOrder();

    /** Finds, with no cursor, each lane's first waiting row and the first that is not due yet. */
    List<Hint> poll(Collection<String> queues);

    /** As {@link #poll}, but it may leave out rows that have been due for longer than this. */
    default List<Hint> pollRecent(Collection<String> queues, Duration window) {
        return poll(queues);
    }

    /** Marks due rows PROCESSING and counts an attempt for each. Never waits for a row that is locked. */
    Claim claim(ClaimRequest request);

    /** Records that a recovered row is about to run. Returns false if the claim is gone or the row is locked. */
    boolean markStarted(long leaseId, long id);

    /** Returns, for each settlement, how many of its rows were still under the claim, or {@link #LOCKED}. */
    int[] settle(List<Settlement> settlements);

    /** Whether an error of {@link #settle} is about what was written, and not about the state of the database. */
    boolean isRefusal(RuntimeException error);

    /**
     * Completes rows in the transaction that is open on this thread. On false the claim is gone, and the caller must roll back.
     *
     * @param mayCommit whether the caller does nothing more in it, so that the commit may go with the completion
     */
    boolean completeInTransaction(Settlement completion, boolean mayCommit);
}
