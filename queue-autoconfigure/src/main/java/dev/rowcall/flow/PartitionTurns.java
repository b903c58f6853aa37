package dev.rowcall.flow;

import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.store.DueRows;
import dev.rowcall.store.Selection;
import dev.rowcall.store.Transaction;
import dev.rowcall.task.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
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
    private static final Instant ANY_TIME = Instant.parse("9999-01-01T00:00:00Z");

    /** After a round in which other transactions held all that was due. */
    private static final Duration LOOK_AGAIN = Duration.ofMillis(100);

    /** A longer search that has found little but partitions which are held back is followed by a rest. */
    private static final long LONG_SEARCH = Duration.ofMillis(10).toNanos();

    private static final int REST_PER_SEARCH = 4;

    /** What has happened in a round so far. */
    private static final class Round {
        int turn;
        int claims;
        int served;
        int heldBack;
        boolean tookAny;
        boolean leftAny;
        long searchNanos;
        Duration wait = Task.UNTIL_WOKEN;

        /** What comes due during the round waits for the next, or ever new partitions could keep it from ending. */
        Instant dueBy = ANY_TIME;

        @Nullable
        String last;
    }

    private final DuePartitions partitions;
    private final BiFunction<Transaction, List<String>, PartitionLimits> limits;
    private final int jobsPerCall;
    private final LongSupplier nanos;
    private Round round = new Round();
    private Round previous = new Round();
    private long restUntil;

    /** How many jobs of a call the partitions of the latest claim had. With few, a claim needs more partitions. */
    private int jobsPerPartition;

    /** With a clock that stands still, it never rests. */
    PartitionTurns(
            DuePartitions partitions,
            BiFunction<Transaction, List<String>, PartitionLimits> limits,
            int jobsPerCall,
            LongSupplier nanos) {
        this.partitions = partitions;
        this.limits = limits;
        this.jobsPerCall = jobsPerCall;
        this.jobsPerPartition = jobsPerCall;
        this.nanos = nanos;
    }

    /** The lane is the request's cursor for the jobs with a partition. */
    synchronized Selection select(Transaction tx, ClaimRequest request, Cursor lane, DueRows due) {
        List<Cursor> others =
                request.cursors().stream().filter(other -> !other.equals(lane)).toList();
        long start = nanos.getAsLong();
        if (start < restUntil) {
            Duration rest = Duration.ofNanos(restUntil - start);
            return selection(request, due.inOrder(others, request.limit()), List.of(), Optional.of(rest), lane);
        }
        // One more than it can serve shows whether the round ends here. Those that are held back take no room.
        int wanted = Math.min(
                MOST_PER_CLAIM,
                request.limit() / jobsPerPartition + 1 + 2 * Math.max(round.heldBack, previous.heldBack));
        List<String> page = partitions.after(tx, lane, round.last, round.dueBy, wanted);
        round.searchNanos += nanos.getAsLong() - start;
        PartitionLimits allowed = limits.apply(tx, page);
        boolean begins = round.claims++ == 0;
        if (begins) {
            int open = (int) page.stream().filter(name -> allowed.of(name) > 0).count() + (others.isEmpty() ? 0 : 1);
            int sharing = Math.max(1, page.size() < wanted ? open : Math.max(open, previous.served));
            round.turn = Math.max(1, request.limit() / jobsPerCall / sharing) * jobsPerCall;
        }
        Selection unpartitioned = due.inOrder(others, begins ? Math.min(round.turn, request.limit()) : 0);
        round.served += unpartitioned.rows().isEmpty() ? 0 : 1;
        Map<String, List<ClaimedRow>> taken = serve(
                tx, due, page, allowed, request.limit() - unpartitioned.rows().size());
        boolean ends = page.size() < wanted
                && (page.isEmpty() || page.get(page.size() - 1).equals(round.last));
        if (begins && !ends) {
            round.dueBy = tx.now();
        }
        return selection(request, unpartitioned, taken.values(), ends ? endRound() : Optional.of(Duration.ZERO), lane);
    }

    private Map<String, List<ClaimedRow>> serve(
            Transaction tx, DueRows due, List<String> page, PartitionLimits allowed, int room) {
        Map<String, Integer> turns = share(page, allowed, room);
        Map<String, Integer> open = new LinkedHashMap<>(turns);
        open.values().removeIf(turn -> turn == 0);
        Map<String, List<ClaimedRow>> taken = partitions.firstJobs(tx, due, open, room);
        int left = room;
        for (Iterator<Map.Entry<String, Integer>> each = turns.entrySet().iterator(); each.hasNext() && left > 0; ) {
            Map.Entry<String, Integer> turn = each.next();
            int count = taken.getOrDefault(turn.getKey(), List.of()).size();
            left -= count;
            note(turn.getKey(), count, count == turn.getValue() || left == 0, allowed);
        }
        allowed.save(tx);
        if (!taken.isEmpty()) {
            round.served += taken.size();
            round.tookAny = true;
            jobsPerPartition = Math.min(jobsPerCall, (room - left) / taken.size());
        }
        return taken;
    }

    /** How many jobs each partition may have, as far down the page as the room is likely to last. */
    private Map<String, Integer> share(List<String> page, PartitionLimits allowed, int room) {
        Map<String, Integer> turns = new LinkedHashMap<>();
        int left = room;
        for (int i = 0; i < page.size() && left > 0; i++) {
            int turn = Math.min(Math.min(round.turn, room), allowed.of(page.get(i)));
            turns.put(page.get(i), turn);
            left -= Math.min(turn, round.turn / jobsPerCall * jobsPerPartition);
        }
        return turns;
    }

    private void note(String partition, int taken, boolean mayHaveMore, PartitionLimits allowed) {
        allowed.take(partition, taken);
        if (allowed.of(partition) == 0) {
            round.heldBack++;
            round.wait = Collections.min(List.of(round.wait, allowed.waitOf(partition)));
        } else {
            round.leftAny |= mayHaveMore;
        }
        round.last = partition;
    }

    /** Returns how long the next round may wait, or nothing if no partition has a due job. */
    private Optional<Duration> endRound() {
        previous = round;
        round = new Round();
        if (!previous.leftAny && previous.heldBack > 0 && previous.searchNanos > LONG_SEARCH) {
            restUntil = nanos.getAsLong() + REST_PER_SEARCH * previous.searchNanos;
        }
        // Between a round's claims, work may have come that it has not seen.
        boolean mayHaveMissed = previous.claims > 1;
        if (previous.leftAny || (mayHaveMissed && previous.tookAny)) {
            return Optional.of(Duration.ZERO);
        }
        return mayHaveMissed
                ? Optional.of(Collections.min(List.of(previous.wait, LOOK_AGAIN)))
                : Optional.of(previous.wait).filter(time -> previous.heldBack > 0);
    }

    /**
     * Has the first job of each, then the second of each, and so on, since workers take them in this order.
     *
     * @param next how long the partitions' lane can wait; empty if it has no more
     */
    private static Selection selection(
            ClaimRequest request,
            Selection unpartitioned,
            Collection<List<ClaimedRow>> partitions,
            Optional<Duration> next,
            Cursor lane) {
        List<ClaimedRow> rows = new ArrayList<>();
        List<Iterator<ClaimedRow>> left = Stream.concat(Stream.of(unpartitioned.rows()), partitions.stream())
                .map(List::iterator)
                .collect(Collectors.toCollection(ArrayList::new));
        for (left.removeIf(jobs -> !jobs.hasNext()); !left.isEmpty(); left.removeIf(jobs -> !jobs.hasNext())) {
            left.forEach(jobs -> rows.add(jobs.next()));
        }
        return new Selection(
                rows,
                Stream.concat(unpartitioned.remaining().stream(), next.map(time -> lane).stream())
                        .toList(),
                request.cursors().size() == 1 ? next.orElse(Duration.ZERO) : Duration.ZERO);
    }
}
