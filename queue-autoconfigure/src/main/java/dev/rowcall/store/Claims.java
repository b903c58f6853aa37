package dev.rowcall.store;

import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.EngineSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs a claim: asks the queue's admissions how large it may be, then takes the rows in the database's way. */
final class Claims {

    private final Database database;
    private final Claimer claimer;
    private final Map<String, List<Admission>> admissions = new ConcurrentHashMap<>();

    Claims(Database database, QueueTable table, EngineSettings settings) {
        this.database = database;
        this.claimer = database.dialect().skipsLockedRows()
                ? new LockingClaimer(table, settings)
                : new OptimisticClaimer(table, settings);
    }

    void restrict(String queue, List<Admission> inOrder) {
        admissions.put(queue, inOrder);
    }

    Claim claim(ClaimRequest request) {
        return database.inEngineTransaction(
                tx -> claim(tx, request, admissions.getOrDefault(request.queue(), List.of())));
    }

    private Claim claim(Tx tx, ClaimRequest request, List<Admission> toAsk) {
        if (request.limit() == 0) {
            return Claim.nothing(request.cursors());
        }
        if (toAsk.isEmpty()) {
            return claimer.claim(tx, request);
        }
        Admission.Allowance allowance = toAsk.get(0).admit(tx, request.queue(), request.limit());
        Claim claim = claim(tx, request.upTo(allowance.rows()), toAsk.subList(1, toAsk.size()));
        return claim.pausingAtLeast(allowance.afterClaim().apply(claim.rows().size()));
    }
}
