package dev.rowcall.store;

import jakarta.persistence.LockModeType;
import jakarta.persistence.TypedQuery;
import java.util.List;
import org.hibernate.Timeouts;
import org.hibernate.jpa.SpecHints;

/** Makes a query lock the rows that it returns, and pass over those that another transaction has locked. */
public final class SkipLocked {

    private SkipLocked() {}

    public static <T> List<T> lock(TypedQuery<T> query, int limit) {
        return query.setLockMode(LockModeType.PESSIMISTIC_WRITE)
                .setHint(SpecHints.HINT_SPEC_LOCK_TIMEOUT, Timeouts.SKIP_LOCKED_MILLI)
                .setMaxResults(limit)
                .getResultList();
    }
}
