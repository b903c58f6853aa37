package dev.rowcall.store;

import dev.rowcall.engine.port.ClaimRequest;
import java.util.List;

/** How one queue's claims differ from the plain ones. Both methods are asked anew for each claim. */
public interface ClaimRules {

    ClaimRules NONE = new ClaimRules() {};

    /** What the claim must pass, in order. */
    default List<Admission> admissions() {
        return List.of();
    }

    /** Chooses up to as many rows as the request asks for, in the claim's transaction. */
    default Selection select(Transaction tx, ClaimRequest request, DueRows due) {
        return due.inOrder(request.cursors(), request.limit());
    }
}
