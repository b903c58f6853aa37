package dev.rowcall.engine;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Content;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.LaneOrder;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Position;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One lane of rows and their leases, in memory, which records what the engine asks of it. */
final class MemoryStore implements QueueStore, LeaseStore {

    static final String QUEUE = "work";

    private record Empty() implements Content {
        @Override
        public String idempotencyKey() {
            return "key";
        }

        @Override
        public Map<String, String> headers() {
            return Map.of();
        }

        @Override
        public Object payload(Type type) {
            return "";
        }
    }

    final List<ClaimRequest> claims = new ArrayList<>();
    final Map<Long, Outcome> outcomes = new TreeMap<>();
    final Set<Long> leases = new HashSet<>();
    final Set<Long> locked = new HashSet<>();
    int renewals;
    int recoveries;
    boolean down;
    boolean othersExpired;

    private final NavigableSet<Long> ready = new TreeSet<>();
    private long lastId;

    void add(int rows) {
        IntStream.range(0, rows).forEach(any -> ready.add(++lastId));
    }

    @Override
    public LaneOrder laneOrder() {
        return LaneOrder.HIGHEST_FIRST;
    }

    @Override
    public List<Hint> poll(Collection<String> queues) {
        requireUp();
        return ready.stream()
                .limit(1)
                .map(id -> Hint.due(QUEUE, Lane.of(0), new Position(Instant.EPOCH, id)))
                .toList();
    }

    @Override
    public Claim claim(ClaimRequest request) {
        requireUp();
        claims.add(request);
        List<ClaimedRow> rows = ready.tailSet(request.cursors().get(0).from().id()).stream()
                .limit(request.limit())
                .map(id -> new ClaimedRow(id, Lane.of(0), Instant.EPOCH, Instant.EPOCH, 1, 0, 0, new Empty()))
                .toList();
        rows.forEach(row -> {
            ready.remove(row.id());
            leases.add(request.leaseId());
        });
        List<Cursor> remaining = rows.size() < request.limit()
                ? List.of()
                : List.of(new Cursor(
                        Lane.of(0), rows.get(rows.size() - 1).position().next()));
        return Claim.of(rows, remaining);
    }

    @Override
    public int[] settle(List<Settlement> settlements) {
        requireUp();
        return settlements.stream().mapToInt(this::settle).toArray();
    }

    @Override
    public boolean markStarted(long leaseId, long id) {
        return leases.contains(leaseId);
    }

    @Override
    public boolean isRefusal(RuntimeException error) {
        return false;
    }

    @Override
    public boolean completeInTransaction(Settlement completion, boolean mayCommit) {
        return settle(completion) > 0;
    }

    @Override
    public Set<Long> renew(Collection<Long> leaseIds) {
        requireUp();
        renewals++;
        return leaseIds.stream().filter(leases::contains).collect(Collectors.toSet());
    }

    @Override
    public void delete(Collection<Long> leaseIds) {
        requireUp();
        leases.removeAll(leaseIds);
    }

    @Override
    public boolean anyExpired() {
        requireUp();
        return othersExpired;
    }

    @Override
    public List<Recovered> recoverExpired() {
        othersExpired = false;
        recoveries++;
        return List.of();
    }

    @Override
    public List<Recovered> recoverOrphans() {
        return List.of();
    }

    @Override
    public void disconnect() {}

    private int settle(Settlement settlement) {
        if (!Collections.disjoint(locked, settlement.ids())) {
            return LOCKED;
        }
        if (!leases.contains(settlement.leaseId())) {
            return 0;
        }
        settlement.ids().forEach(id -> outcomes.put(id, settlement.outcome()));
        return settlement.ids().size();
    }

    private void requireUp() {
        if (down) {
            throw new IllegalStateException("the database is down");
        }
    }
}
