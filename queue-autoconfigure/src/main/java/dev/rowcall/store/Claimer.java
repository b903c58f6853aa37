package dev.rowcall.store;

import dev.rowcall.engine.Claim;
import dev.rowcall.engine.ClaimRequest;

/** A way to take due rows so that no two claims get the same one. */
public interface Claimer {

    Claim claim(Tx tx, ClaimRequest request);
}
