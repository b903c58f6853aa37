package dev.rowcall.engine.port;

import java.util.List;

/** Asks for up to {@code limit} due rows, from the lanes in the order given, under a new lease. A call of the handler takes up to {@code batch}. */
public record ClaimRequest(String queue, long leaseId, int limit, List<Cursor> cursors, int batch) {

    /** A claim reads at most this much of its rows' contents. */
    private static final int BYTES = 4 * 1024 * 1024;

    public ClaimRequest(String queue, long leaseId, int limit, List<Cursor> cursors) {
        this(queue, leaseId, limit, cursors, 1);
    }

    /** A larger row comes without its content, which its worker fetches. So memory follows the workers, and not the claim. */
    public int bytesPerRow() {
        return BYTES / limit;
    }

    public ClaimRequest upTo(int rows) {
        return new ClaimRequest(queue, leaseId, rows, cursors, batch);
    }
}
