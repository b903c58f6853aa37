package dev.rowcall.store;

import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import java.time.Duration;
import java.util.List;

/**
 * The rows that a claim is about to take, in the order in which they are to run.
 *
 * @see Claim
 */
public record Selection(List<ClaimedRow> rows, List<Cursor> remaining, Duration idle) {}
