package dev.rowcall.engine.port;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Says that a lane may have work at or after a position. A wrong or lost hint costs time, never a row.
 *
 * @param dueIn how long until that work is due; negative by how long it has been due
 */
public record Hint(String queue, long lane, Position from, Duration dueIn) {

    public static Hint due(String queue, long lane, Position from) {
        return new Hint(queue, lane, from, Duration.ZERO);
    }

    /** For a row that is due at its run time, by the database's time now. */
    public static Hint at(String queue, long lane, Position row, Instant now) {
        return new Hint(queue, lane, row, Duration.between(now, row.runAt()));
    }

    public boolean isDue() {
        return dueIn.isZero() || dueIn.isNegative();
    }

    /** Equal for hints of which one covers the other. */
    public Object kind() {
        return List.of(queue, lane, isDue());
    }

    /** Of two hints of a kind, the one that covers the other. */
    public Hint earlier(Hint other) {
        int order = isDue() ? from.compareTo(other.from) : dueIn.compareTo(other.dueIn);
        return order <= 0 ? this : other;
    }
}
