package dev.rowcall.engine.pool;

import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which database claims next for a queue, and how much. There is a turn whenever the workers have room for a claim
 * worth its transaction. It goes to the database that has gone longest without rows.
 */
final class ClaimTurns {

    /** After this a turn keeps no room from others, since its database may hang. */
    private static final long LONGEST_TURN = Duration.ofMillis(100).toNanos();

    /** One database. Its fields are guarded by the turns. */
    static final class Claimer {

        private final Load own;
        private final Load ofServer;
        private final Runnable onTurn;
        private long servedAs;
        private int granted;
        private long grantedAt;

        Claimer(Load own, Load ofServer, Runnable onTurn) {
            this.own = own;
            this.ofServer = ofServer;
            this.onTurn = onTurn;
        }
    }

    private final Workers<?> workers;
    private final int largestClaim;
    private final Company company;
    private final Ticker ticker;
    private final Set<Claimer> line = new LinkedHashSet<>();
    private final Set<Claimer> atTurn = new LinkedHashSet<>();
    private long served;
    private long heldUntil;

    /** There may be a turn when no more than this many batches are unfinished; negative while nobody needs one. */
    private volatile int nextAt = -1;

    ClaimTurns(Workers<?> workers, int largestClaim, Company company, Ticker ticker) {
        this.workers = workers;
        this.largestClaim = largestClaim;
        this.company = company;
        this.ticker = ticker;
    }

    synchronized int await(Claimer claimer) {
        if (atTurn.contains(claimer)) {
            // Workers have gone on since it was told.
            int more = room(claimer, workers.sizer.ahead());
            claimer.granted = Math.min(largestClaim, claimer.granted + Math.max(0, more));
        } else {
            line.add(claimer);
            handOut(claimer);
        }
        return atTurn.contains(claimer) ? claimer.granted : 0;
    }

    /** Its rows now take the room that was kept for them. */
    synchronized void served(Claimer claimer) {
        claimer.servedAs = ++served;
        claimer.granted = 0;
    }

    synchronized void end(Claimer claimer) {
        if (atTurn.remove(claimer)) {
            handOut(null);
        }
    }

    synchronized void leave(Claimer claimer) {
        line.remove(claimer);
        end(claimer);
    }

    synchronized void hold(Duration time) {
        heldUntil = ticker.nanos() + time.toNanos();
    }

    void batchFinished(int unfinished) {
        if (unfinished <= nextAt) {
            review();
        }
    }

    synchronized void review() {
        handOut(null);
    }

    /** The one that is asking needs no word of its turn. */
    private void handOut(@Nullable Claimer asking) {
        nextAt = -1;
        long now = ticker.nanos();
        if (line.isEmpty()) {
            return;
        }
        if (heldUntil > now) {
            company.reviewTurnsWithin(Duration.ofNanos(heldUntil - now));
            return;
        }
        atTurn.stream().filter(late -> now - late.grantedAt >= LONGEST_TURN).forEach(late -> late.granted = 0);
        int ahead = workers.sizer.ahead();
        int worthClaiming = Math.max(1, ahead / 2);
        // Set before the counts are read, so that a worker finishing in between sees it.
        nextAt = workers.concurrency + ahead - worthClaiming;
        for (Claimer next = next(ahead, worthClaiming); next != null; next = next(ahead, worthClaiming)) {
            next.granted = Math.min(largestClaim, Math.max(1, room(next, ahead)));
            next.grantedAt = now;
            atTurn.add(next);
            line.remove(next);
            if (!next.equals(asking)) {
                next.onTurn.run();
            }
        }
        nextAt = line.isEmpty() ? -1 : nextAt - granted();
        if (!line.isEmpty() && granted() > 0) {
            company.reviewTurnsWithin(Duration.ofNanos(LONGEST_TURN / 4));
        }
    }

    private @Nullable Claimer next(int ahead, int worthClaiming) {
        if (freeRoom(ahead) < worthClaiming) {
            return null;
        }
        return line.stream()
                .filter(claimer -> ownRoom(claimer, ahead) >= worthClaiming)
                .min(Comparator.comparingLong(claimer -> claimer.servedAs))
                .orElse(null);
    }

    private int room(Claimer claimer, int ahead) {
        return Math.min(freeRoom(ahead), ownRoom(claimer, ahead) - (atTurn.contains(claimer) ? claimer.granted : 0));
    }

    private int freeRoom(int ahead) {
        return workers.concurrency + ahead - workers.unfinished() - granted();
    }

    private int ownRoom(Claimer claimer, int ahead) {
        return ahead
                + Math.min(
                        workers.mostForADatabase() - claimer.own.unfinished.get(),
                        workers.mostForAServer() - claimer.ofServer.unfinished.get());
    }

    private int granted() {
        return atTurn.stream().mapToInt(claimer -> claimer.granted).sum();
    }
}
