package dev.rowcall.engine.port;

import java.time.Instant;

/**
 * A place in a lane's claim order.
 */
public record Position(Instant runAt, long id) implements Comparable<Position> {

    public static final Position START = new Position(Instant.EPOCH, 0);

    public static final Position END = new Position(Instant.MAX, 0);

    public Position next() {
        return new Position(runAt, id + 1);
    }

    public Position min(Position other) {
        return compareTo(other) <= 0 ? this : other;
    }

    @Override
    public int compareTo(Position other) {
        int byTime = runAt.compareTo(other.runAt);
        return byTime != 0 ? byTime : Long.compare(id, other.id);
    }
}
