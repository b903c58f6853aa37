package dev.rowcall.job.store;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.job.store.PartitionRepository.Head;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.DueRows;
import dev.rowcall.store.queue.Gates;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * Shares one claim among the partitions whose turn it is. All turns are of one size: few partitions fill the claim between them, and with
 * many, each gets one call of the listener.
 */
final class PartitionTurns {

    private final ClaimRequest request;
    private final DueRows due;
    private final List<ClaimedRow> rows = new ArrayList<>();
    private final Map<Long, Head> chosen = new LinkedHashMap<>();
    private final List<Cursor> remaining = new ArrayList<>();

    PartitionTurns(ClaimRequest request, DueRows due) {
        this.request = request;
        this.due = due;
    }

    Claim choose(Transaction tx, Gates gates) {
        List<List<Cursor>> all = List.copyOf(request.cursors().stream()
                .collect(Collectors.groupingBy(PartitionTurns::partition, LinkedHashMap::new, Collectors.toList()))
                .values());
        List<List<Cursor>> served = all.subList(0, Math.min(all.size(), request.limit()));
        all.subList(served.size(), all.size()).forEach(remaining::addAll);
        List<String> names = served.stream()
                .flatMap(lanes -> partition(lanes.get(0)).stream())
                .toList();
        Gates.OfPartitions allowed = gates.admit(tx, request.queue(), names);
        long sharing = served.size()
                - names.stream().filter(name -> allowed.room(name) == 0).count();
        int turn = (int) Math.max(1, request.limit() / request.batch() / Math.max(1, sharing)) * request.batch();
        ToIntFunction<Cursor> share = cursor -> Math.min(
                Math.min(turn, request.limit()),
                partition(cursor).map(allowed::room).orElse(turn));

        // One more than its share shows where a lane goes on.
        Map<Cursor, Integer> counts = new LinkedHashMap<>();
        served.stream()
                .flatMap(List::stream)
                .filter(cursor -> partition(cursor).isPresent() && share.applyAsInt(cursor) > 0)
                .forEach(cursor -> counts.put(cursor, share.applyAsInt(cursor) + 1));
        Map<Lane, List<Head>> heads = PartitionRepository.of(tx).heads(request.queue(), counts).stream()
                .collect(Collectors.groupingBy(Head::lane));
        for (List<Cursor> lanes : served) {
            // A paused partition's cursors are dropped. The poll finds it again when it is resumed.
            if (partition(lanes.get(0)).filter(allowed::isPaused).isEmpty()) {
                serve(
                        lanes,
                        Math.min(share.applyAsInt(lanes.get(0)), request.limit() - rows.size() - chosen.size()),
                        heads);
            }
        }
        return lock(allowed);
    }

    private void serve(List<Cursor> lanes, int most, Map<Lane, List<Head>> heads) {
        if (most == 0 || partition(lanes.get(0)).isEmpty()) {
            Claim plain = due.inOrder(lanes, most);
            rows.addAll(plain.rows());
            remaining.addAll(plain.remaining());
            return;
        }
        int left = most;
        for (Cursor cursor : lanes) {
            List<Head> found = heads.getOrDefault(cursor.lane(), List.of());
            int count = Math.min(left, found.size());
            found.subList(0, count).forEach(head -> chosen.put(head.position().id(), head));
            left -= count;
            if (count < found.size()) {
                remaining.add(new Cursor(cursor.lane(), found.get(count).position()));
            }
        }
    }

    /** A job that another transaction holds is passed over, and holds up no other. */
    private Claim lock(Gates.OfPartitions allowed) {
        Map<Long, Lane> lanes = new HashMap<>();
        chosen.forEach((id, head) -> lanes.put(id, head.lane()));
        Map<Long, ClaimedRow> locked = due.byId(lanes).stream().collect(Collectors.toMap(ClaimedRow::id, row -> row));
        List<Cursor> passedOver = new ArrayList<>();
        Map<String, Integer> taken = new HashMap<>();
        chosen.forEach((id, head) -> {
            ClaimedRow row = locked.get(id);
            if (row != null) {
                rows.add(row);
                taken.merge(Objects.requireNonNull(head.lane().partition()), 1, Integer::sum);
            } else if (head.joinable()) {
                passedOver.add(new Cursor(head.lane(), head.position()));
            }
        });
        Map<String, Duration> held = new HashMap<>(allowed.take(taken));
        held.keySet()
                .retainAll(remaining.stream()
                        .flatMap(cursor -> partition(cursor).stream())
                        .collect(Collectors.toSet()));
        return new Claim(Instant.EPOCH, inTurns(), remaining, Duration.ZERO, held, passedOver);
    }

    /** The first job of each partition, then the second of each, and so on, since workers take them in this order. */
    private List<ClaimedRow> inTurns() {
        Map<Optional<String>, Integer> seen = new HashMap<>();
        return rows.stream()
                .collect(Collectors.groupingBy(
                        row -> seen.merge(Optional.ofNullable(row.lane().partition()), 1, Integer::sum),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static Optional<String> partition(Cursor cursor) {
        return Optional.ofNullable(cursor.lane().partition());
    }
}
