package dev.rowcall.engine;

import java.util.List;

/** Asks for up to {@code limit} due rows, from the lanes in the order given, under a new lease. */
public record ClaimRequest(String queue, long leaseId, int limit, List<Cursor> cursors) {

    public ClaimRequest upTo(int rows) {
        return new ClaimRequest(queue, leaseId, rows, cursors);
    }
}
