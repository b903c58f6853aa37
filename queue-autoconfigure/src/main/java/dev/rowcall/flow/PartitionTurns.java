package dev.rowcall.flow;

import dev.rowcall.engine.ClaimRequest;
import dev.rowcall.engine.ClaimedRow;
import dev.rowcall.engine.Cursor;
import dev.rowcall.engine.Task;
import dev.rowcall.store.DueRows;
import dev.rowcall.store.Selection;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has one queue's partitions take turns on this node. A round gives each a turn, in the order of their names, after one for the jobs
 * with no partition. All turns of a round are of one size: with few partitions they fill a claim between them, and with many, each is
 * one call of the listener and the round goes on over several claims.
 */
final class PartitionTurns {

    private static final int MOST_PER_CLAIM = 1_000;

    /** After a round in which other transactions held all that was due. */
    private static final Duration LOOK_AGAIN = Duration.ofMillis(100);

    /** What has happened in a round so far. */
    private static final class Round {
        int turn;
        int claims;
        int served;
        int heldBack;
        boolean tookAny;
        boolean leftAny;
        Duration wait = Task.UNTIL_WOKEN;

        @Nullable
        String last;
    }

    private final DuePartitions partitions;
    private final BiFunction<Transaction, List<String>, PartitionLimits> limits;
    private final int jobsPerCall;
    private Round round = new Round();
    private Round previous = new Round();

    PartitionTurns(
            DuePartitions partitions, BiFunction<Transaction, List<String>, PartitionLimits> limits, int jobsPerCall) {
        this.partitions = partitions;
        this.limits = limits;
        this.jobsPerCall = jobsPerCall;
    }

    /** The lane is the request's cursor for the jobs with a partition. */
    synchronized Selection select(Transaction tx, ClaimRequest request, Cursor lane, DueRows due) {
        List<Cursor> others =
                request.cursors().stream().filter(other -> !other.equals(lane)).toList();
        // One more than it can serve shows whether the round ends here. Those that are held back take no room.
        int wanted = Math.min(
                MOST_PER_CLAIM, request.limit() / jobsPerCall + 1 + 2 * Math.max(round.heldBack, previous.heldBack));
        List<String> page = partitions.after(tx, lane, round.last, wanted);
        PartitionLimits allowed = limits.apply(tx, page);
        boolean begins = round.claims++ == 0;
        if (begins) {
            int open = (int) page.stream().filter(name -> allowed.of(name) > 0).count() + (others.isEmpty() ? 0 : 1);
            int sharing = Math.max(1, page.size() < wanted ? open : Math.max(open, previous.served));
            round.turn = Math.max(1, request.limit() / jobsPerCall / sharing) * jobsPerCall;
        }
        Selection unpartitioned = due.inOrder(others, begins ? Math.min(round.turn, request.limit()) : 0);
        round.served += unpartitioned.rows().isEmpty() ? 0 : 1;
        Map<String, Integer> turns =
                share(page, allowed, request.limit() - unpartitioned.rows().size());
        Map<String, List<ClaimedRow>> taken = serve(tx, due, turns, allowed);

        Optional<Duration> next =
                page.size() < wanted && turns.size() == page.size() ? endRound() : Optional.of(Duration.ZERO);
        return new Selection(
                inTurns(Stream.concat(Stream.of(unpartitioned.rows()), taken.values().stream())
                        .toList()),
                Stream.concat(unpartitioned.remaining().stream(), next.map(time -> lane).stream())
                        .toList(),
                others.isEmpty() ? next.orElse(Duration.ZERO) : Duration.ZERO);
    }

    /** How many jobs each partition may have, as far down the page as the room lasts. */
    private Map<String, Integer> share(List<String> page, PartitionLimits allowed, int room) {
        Map<String, Integer> turns = new LinkedHashMap<>();
        int left = room;
        for (int i = 0; i < page.size() && left > 0; i++) {
            int turn = Math.min(Math.min(round.turn, left), allowed.of(page.get(i)));
            turns.put(page.get(i), turn);
            left -= turn;
        }
        return turns;
    }

    private Map<String, List<ClaimedRow>> serve(
            Transaction tx, DueRows due, Map<String, Integer> turns, PartitionLimits allowed) {
        Map<String, Integer> open = new LinkedHashMap<>(turns);
        open.values().removeIf(turn -> turn == 0);
        Map<String, List<ClaimedRow>> taken = partitions.firstJobs(tx, due, open);
        turns.forEach((name, turn) -> {
            int count = taken.getOrDefault(name, List.of()).size();
            allowed.take(name, count);
            if (allowed.of(name) == 0) {
                round.heldBack++;
                round.wait = Collections.min(List.of(round.wait, allowed.waitOf(name)));
            } else {
                round.leftAny |= count == turn;
            }
            round.last = name;
        });
        allowed.save(tx);
        round.served += taken.size();
        round.tookAny |= !taken.isEmpty();
        return taken;
    }

    /** Returns how long the next round may wait, or nothing if no partition has a due job. */
    private Optional<Duration> endRound() {
        previous = round;
        round = new Round();
        // Between a round's claims, work may have come for a partition that has had its turn.
        boolean mayHaveMissed = previous.claims > 1;
        if (previous.leftAny || (mayHaveMissed && previous.tookAny)) {
            return Optional.of(Duration.ZERO);
        }
        return mayHaveMissed
                ? Optional.of(Collections.min(List.of(previous.wait, LOOK_AGAIN)))
                : Optional.of(previous.wait).filter(time -> previous.heldBack > 0);
    }

    /** The first job of each, then the second of each, and so on, since workers take them in this order. */
    private static List<ClaimedRow> inTurns(List<List<ClaimedRow>> partitions) {
        List<ClaimedRow> rows = new ArrayList<>();
        List<Iterator<ClaimedRow>> left =
                partitions.stream().map(List::iterator).collect(Collectors.toCollection(ArrayList::new));
        for (left.removeIf(jobs -> !jobs.hasNext()); !left.isEmpty(); left.removeIf(jobs -> !jobs.hasNext())) {
            left.forEach(jobs -> rows.add(jobs.next()));
        }
        return rows;
    }
}
