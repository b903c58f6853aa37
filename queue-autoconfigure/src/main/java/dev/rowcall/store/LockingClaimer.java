package dev.rowcall.store;

import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.EngineSettings;
import java.time.Duration;
import java.time.Instant;

/** Locks due rows with a JPA query that skips locked ones, then takes them all with one update. */
final class LockingClaimer implements Claimer {

    private final QueueTable table;
    private final EngineSettings settings;
    private final DueRows dueRows;

    LockingClaimer(QueueTable table, EngineSettings settings) {
        this.table = table;
        this.settings = settings;
        this.dueRows = new DueRows(table);
    }

    @Override
    public Claim claim(Tx tx, ClaimRequest request) {
        DueRows.Found locked = dueRows.find(tx, request, tx::lockSkippingLocked);
        if (locked.rows().isEmpty()) {
            return Claim.nothing(locked.remaining());
        }
        Instant at = tx.dialect().take(tx, table, NewLease.of(request, settings), locked.ids());
        return new Claim(at, locked.rows(), locked.remaining(), Duration.ZERO);
    }
}
