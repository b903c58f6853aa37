package dev.rowcall.flow;

import dev.rowcall.store.Tx;

/** A queue's row in {@code rowcall_limit}, on which the claims of a limited queue take turns. */
final class LimitRow {

    private LimitRow() {}

    /** Locks it until the transaction ends. */
    static void lock(Tx tx, String queue) {
        String table = tx.table("rowcall_limit");
        while (tx.update("update " + table + " set next_start = next_start where queue = ?", queue) == 0) {
            tx.dialect().inserts().ifAbsent(tx, "insert into " + table + " (queue, next_start) values (?, 0)", queue);
        }
    }
}
