package dev.rowcall.newsletter;

import java.util.Optional;

/**
 * The addresses that no newsletter is sent to. The list outlives newsletters and imports, ignores letter case, and is
 * checked at each import and just before each mail.
 *
 * <p>Every method joins the calling thread's transaction on the queue's database, and otherwise commits on its own.
 */
public interface Suppressions {

    /** As {@link dev.rowcall.JobQueue#in}. Each database has a list of its own. */
    Suppressions in(String database);
    /**
     * Returns false, and keeps the earlier reason, if the address was suppressed already.
     *
     * @throws IllegalArgumentException if it is no address
     */
    boolean add(String email, SuppressionReason reason);

    /** Returns false if the address was not suppressed. */
    boolean remove(String email);

    /** Why the address is suppressed; empty if it is not. */
    Optional<SuppressionReason> find(String email);
}
