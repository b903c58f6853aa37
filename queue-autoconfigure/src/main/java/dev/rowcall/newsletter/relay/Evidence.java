package dev.rowcall.newsletter.relay;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What one node has seen the relay do with one newsletter's mail. A refusal counts against a recipient only if it is a
 * repeat, and the relay took other mail before and after it. A streak of refusals is a stall, and counts against nobody.
 */
public final class Evidence {

    /** So many recipients refused in a row are a stall. */
    static final int STREAK = 10;

    private static final int LONGEST_STREAK = 200;
    private static final int MOST_REMEMBERED = 1_000;

    /** Who is to be first in line for the next round of probes. */
    public enum Probes {
        AS_THEY_ARE,
        UNTRIED,
        FIRST_REFUSED
    }

    /** The refused recipients whose turn it now is, each with its new standing. */
    public record Findings(Map<Long, LastReply> standings, boolean endedStall) {
        static final Findings NONE = new Findings(Map.of(), false);
    }

    private static final class Refusal {
        final String reply;
        final boolean temporary;
        final boolean repeated;
        final Standing standing;
        final long at;
        boolean inStall;
        boolean released;

        Refusal(String reply, boolean temporary, boolean repeated, Standing standing, long at) {
            this.reply = reply;
            this.temporary = temporary;
            this.repeated = repeated;
            this.standing = standing;
            this.at = at;
        }
    }

    private final LongSupplier nanoTime;

    /** The refusals that no acceptance has followed, by recipient. */
    private final Map<Long, Refusal> unanswered = new LinkedHashMap<>();

    /** By gist: how often a reply was confirmed, less how often its recipient was accepted after all. */
    private final Map<String, Integer> credit = new HashMap<>();

    private @Nullable Stall stall;
    private @Nullable Long lastAcceptance;
    private int inARow;
    private int streak = STREAK;

    /** Since a stall, only recipients who had been tried before were accepted. So a first deferral says nothing. */
    private boolean greylisting;

    public Evidence(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** Empty if a mail may go out now, and otherwise how long to rest. */
    public synchronized Optional<Duration> restBeforeSending() {
        long now = nanoTime.getAsLong();
        return stall == null || stall.admitsProbe(now) ? Optional.empty() : Optional.of(stall.restFrom(now));
    }

    /** Notes that the relay took a mail whose sending began at this time. */
    public synchronized Findings accepted(long began, LastReply before) {
        boolean tried = before.standing() != Standing.CLEAR;
        if (tried) {
            book(before.reply(), -1);
        }
        boolean endsStall = stall != null;
        if (stall != null && !stall.beganBefore(began)) {
            return Findings.NONE;
        }
        lastAcceptance = nanoTime.getAsLong();
        greylisting = tried && (endsStall || greylisting);
        resume();
        return unanswered.isEmpty() && !endsStall ? Findings.NONE : new Findings(answer(began), endsStall);
    }

    /** Notes a refusal, which may begin a stall. A temporary one is a 4xx to a recipient who has attempts left. */
    public synchronized Probes refused(long id, String reply, boolean temporary, LastReply before, long began) {
        boolean repeated = lastAcceptance != null
                && isBelieved(reply)
                && LastReply.gist(reply).equals(LastReply.gist(before.reply()));
        if (temporary && isOrdinaryDeferral(repeated, before)) {
            return Probes.AS_THEY_ARE;
        }
        Refusal refusal = new Refusal(reply, temporary, repeated, standingAfter(before), nanoTime.getAsLong());
        boolean known = unanswered.containsKey(id);
        if (known || unanswered.size() < MOST_REMEMBERED) {
            unanswered.put(id, refusal);
        }
        if (stall != null) {
            refusal.inStall = true;
            return stall.beganBefore(began) ? stall.afterRefusedProbe() : Probes.AS_THEY_ARE;
        }
        inARow += repeated || known ? 0 : 1;
        if (inARow < streak && unanswered.size() < streak + LONGEST_STREAK) {
            return Probes.AS_THEY_ARE;
        }
        stall();
        return Probes.UNTRIED;
    }

    /** Notes that a refused recipient's row is back in line, so that it can be moved. */
    public synchronized void released(long id) {
        Refusal refusal = unanswered.get(id);
        if (refusal != null) {
            refusal.released = true;
        }
    }

    /** Begins a stall unless there is one, and returns how long to rest. */
    public synchronized Duration stall() {
        long now = nanoTime.getAsLong();
        if (stall == null) {
            stall = new Stall(now);
            unanswered.values().forEach(refusal -> refusal.inStall = true);
        }
        return stall.restFrom(now);
    }

    public synchronized void resume() {
        stall = null;
        inARow = 0;
    }

    public synchronized boolean isStalled() {
        return stall != null;
    }

    public synchronized boolean acceptedWithin(Duration time) {
        return lastAcceptance != null && nanoTime.getAsLong() - lastAcceptance < time.toNanos();
    }

    /** False for a reply that has mostly turned out not to be about the recipient, such as that of a rate limit. */
    public synchronized boolean isBelieved(String reply) {
        return credit.getOrDefault(LastReply.gist(reply), 0) >= 0;
    }

    public synchronized List<Long> firstRefused(int most) {
        return unanswered.keySet().stream().limit(most).toList();
    }

    /** The standing of a recipient who is refused, until there is more evidence. */
    public static Standing standingAfter(LastReply before) {
        return before.standing() == Standing.SUSPECT ? Standing.SUSPECT : Standing.REFUSED;
    }

    private boolean isOrdinaryDeferral(boolean repeated, LastReply before) {
        return stall == null && (repeated || (greylisting && before.standing() == Standing.CLEAR));
    }

    private Map<Long, LastReply> answer(long acceptanceBegan) {
        Map<Long, LastReply> standings = new LinkedHashMap<>();
        unanswered.entrySet().removeIf(entry -> {
            Refusal refusal = entry.getValue();
            boolean answered = refusal.at - acceptanceBegan < 0 && (refusal.released || refusal.temporary);
            if (answered && !refusal.temporary && isBelieved(refusal.reply)) {
                Standing found = refusal.repeated ? Standing.CONFIRMED : Standing.SUSPECT;
                standings.put(entry.getKey(), new LastReply(refusal.inStall ? refusal.standing : found, refusal.reply));
            }
            return answered;
        });
        List<LastReply> confirmed = standings.values().stream()
                .filter(last -> last.standing() == Standing.CONFIRMED)
                .toList();
        confirmed.forEach(last -> book(last.reply(), 1));
        // A list that has runs of bad addresses would otherwise stall at each.
        streak = Math.min(LONGEST_STREAK, Math.max(streak, 2 * confirmed.size()));
        return standings;
    }

    private void book(String reply, int change) {
        String gist = LastReply.gist(reply);
        if (credit.size() < MOST_REMEMBERED || credit.containsKey(gist)) {
            credit.merge(gist, change, Integer::sum);
        }
    }
}
