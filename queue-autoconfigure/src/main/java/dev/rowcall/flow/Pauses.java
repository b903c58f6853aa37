package dev.rowcall.flow;

import dev.rowcall.store.Admission;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.util.Set;

/** Paused queues. Each claim looks, so none takes a row once a pause is committed, and a resume needs no signal. */
public final class Pauses implements Admission {

    private static final Duration LOOK_AGAIN = Duration.ofMillis(400);

    Pauses() {}

    public static Set<String> all(Tx tx) {
        return Set.copyOf(tx.query("select queue from " + tx.table("rowcall_pause"), row -> row.getString(1)));
    }

    static boolean pause(Tx tx, String queue) {
        return tx.dialect()
                .inserts()
                .ifAbsent(tx, "insert into " + tx.table("rowcall_pause") + " (queue) values (?)", queue);
    }

    static boolean resume(Tx tx, String queue) {
        return tx.update("delete from " + tx.table("rowcall_pause") + " where queue = ?", queue) == 1;
    }

    static boolean isPaused(Tx tx, String queue) {
        return tx.first("select 1 from " + tx.table("rowcall_pause") + " where queue = ?", row -> true, queue)
                .isPresent();
    }

    @Override
    public Allowance admit(Tx tx, String queue, int wanted) {
        return isPaused(tx, queue) ? Allowance.noneFor(LOOK_AGAIN) : Allowance.of(wanted);
    }
}
