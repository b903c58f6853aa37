package dev.rowcall.flow;

import dev.rowcall.store.Admission;
import dev.rowcall.store.Transaction;
import java.time.Duration;

/** Keeps claims off a paused queue. Each claim looks, so none takes a row once a pause is committed, and a resume needs no signal. */
public final class Pauses implements Admission {

    private static final Duration LOOK_AGAIN = Duration.ofMillis(400);

    @Override
    public Allowance admit(Transaction tx, String queue, int wanted) {
        return tx.limits().isPaused(queue) ? Allowance.noneFor(LOOK_AGAIN) : Allowance.of(wanted);
    }
}
