package dev.rowcall.engine;

import dev.rowcall.task.Ticker;
import java.time.Duration;

/**
 * The wait that a claim asked for before the next. New work does not shorten it. An outcome does, since it may have
 * freed what the claim was refused for.
 */
final class ClaimPause {

    private final Ticker ticker;
    private volatile boolean ended;
    private long until;

    ClaimPause(Ticker ticker) {
        this.ticker = ticker;
    }

    /** Zero if a claim may begin now. */
    Duration leftBeforeClaim() {
        long left = until - ticker.nanos();
        if (left > 0 && !ended) {
            return Duration.ofNanos(left);
        }
        // Cleared before the claim, so that an outcome during it ends the pause that it asks for.
        ended = false;
        until = ticker.nanos();
        return Duration.ZERO;
    }

    void afterClaim(Duration pause) {
        until = ticker.nanos() + pause.toNanos();
    }

    void end() {
        ended = true;
    }
}
