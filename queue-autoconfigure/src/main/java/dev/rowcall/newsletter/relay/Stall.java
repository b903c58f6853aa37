package dev.rowcall.newsletter.relay;

import java.time.Duration;

/** A time in which the relay takes nobody's mail. A few probes go out in rounds, which come ever more rarely. */
final class Stall {

    static final int PROBES_PER_ROUND = 3;

    private static final long SHORTEST_REST = Duration.ofSeconds(1).toNanos();
    private static final long LONGEST_REST = Duration.ofSeconds(30).toNanos();

    private final long since;
    private long nextRound;
    private int probesLeft;
    private int probesRefused;

    Stall(long now) {
        this.since = now;
        this.nextRound = now + SHORTEST_REST;
    }

    boolean beganBefore(long time) {
        return since - time <= 0;
    }

    /** Each rest is as long as the stall has lasted, which doubles it each time. */
    boolean admitsProbe(long now) {
        if (now - nextRound >= 0) {
            probesLeft = PROBES_PER_ROUND;
            nextRound = now + Math.min(now - since, LONGEST_REST);
        }
        return probesLeft-- > 0;
    }

    Duration restFrom(long now) {
        return Duration.ofNanos(Math.max(nextRound - now, SHORTEST_REST / 10));
    }

    /**
     * Rounds take turns. New recipients get past a run of bad addresses, and those who were refused first get past
     * greylisting.
     */
    Evidence.Probes afterRefusedProbe() {
        if (++probesRefused % PROBES_PER_ROUND != 0) {
            return Evidence.Probes.AS_THEY_ARE;
        }
        return probesRefused / PROBES_PER_ROUND % 2 == 0 ? Evidence.Probes.UNTRIED : Evidence.Probes.FIRST_REFUSED;
    }
}
