package dev.rowcall.engine.port;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Says that a lane may have work at or after a position. A wrong or lost hint costs time, never a row.
 *
 * @param dueIn how long until that work is due; negative by how long it has been due
 */
public record Hint(String queue, Lane lane, Position from, Duration dueIn) {

    public static Hint due(String queue, Lane lane, Position from) {
        return new Hint(queue, lane, from, Duration.ZERO);
    }

    /** Has the nodes search the queue, as any hint does that is not due yet. */
    public static Hint toSearch(String queue) {
        return new Hint(queue, Lane.of(0), Position.START, Duration.ofMillis(1));
    }

    /** For a row that is due at its run time, by the database's time now. */
    public static Hint at(String queue, Lane lane, Position row, Instant now) {
        return new Hint(queue, lane, row, Duration.between(now, row.runAt()));
    }

    /** Merged, so that each lane has one for what is due and one for what is not. */
    public static Collection<Hint> merged(Collection<Hint> hints) {
        return hints.stream()
                .collect(Collectors.toMap(Hint::kind, hint -> hint, Hint::earlier))
                .values();
    }

    public Cursor cursor() {
        return new Cursor(lane, from);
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
