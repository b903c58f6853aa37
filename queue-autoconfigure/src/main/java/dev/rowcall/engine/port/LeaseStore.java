package dev.rowcall.engine.port;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The engine's port to leases. Apart from {@link #recoverOrphans()}, no call waits for the application's pool. */
public interface LeaseStore {

    /** Extends these leases, and returns those that still exist. */
    Set<Long> renew(Collection<Long> leaseIds);

    /** Deletes leases that hold no row any more. */
    void delete(Collection<Long> leaseIds);

    /** Whether any lease has expired. Fails unless the database takes writes. */
    boolean anyExpired();

    /** Deletes a bounded number of expired leases and makes their rows wait again, with no attempt spent. */
    List<Recovered> recoverExpired();

    /** Recovers a bounded number of PROCESSING rows that no lease covers. */
    List<Recovered> recoverOrphans();

    /** Frees the connection. A later call opens another. */
    void disconnect();

    /** The recovered rows of one lane, and where the first of them is. */
    record Recovered(Hint first, int count) {}
}
