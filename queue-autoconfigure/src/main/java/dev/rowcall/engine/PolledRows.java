package dev.rowcall.engine;

import dev.rowcall.engine.port.Claim;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Position;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The first due row of each lane, as the poll found it, until a claim has come by. In a partition, the claim itself knows what it has passed over. */
final class PolledRows {
    private final String queue;
    private final EngineObserver observer;
    private final Map<Lane, Position> firsts = new ConcurrentHashMap<>();

    PolledRows(String queue, EngineObserver observer) {
        this.queue = queue;
        this.observer = observer;
    }

    void found(Cursor first) {
        if (first.lane().partition() == null) {
            firsts.put(first.lane(), first.from());
        }
    }

    /** Reports each such row that the claim came by and did not get. */
    void afterClaim(List<Cursor> asked, Claim claim) {
        claim.passedOver()
                .forEach(row -> observer.passedOver(queue, row, row.from().next()));
        for (Cursor start : asked) {
            Position first = firsts.get(start.lane());
            if (first == null || first.compareTo(start.from()) < 0) {
                continue;
            }
            Position reached = claim.remaining().stream()
                    .filter(rest -> rest.lane().equals(start.lane()))
                    .map(Cursor::from)
                    .findFirst()
                    .orElse(Position.END);
            if (first.compareTo(reached) < 0
                    && firsts.remove(start.lane(), first)
                    && claim.rows().stream().noneMatch(row -> row.id() == first.id())) {
                observer.passedOver(queue, new Cursor(start.lane(), first), reached);
            }
        }
    }
}
