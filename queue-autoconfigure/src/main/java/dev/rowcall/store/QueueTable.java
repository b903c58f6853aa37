package dev.rowcall.store;

import dev.rowcall.engine.Content;
import dev.rowcall.engine.LaneOrder;
import jakarta.persistence.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the store must know about a table to run it as a queue. Its entity extends {@link QueueRow}. */
public interface QueueTable {

    /**
     * The table's own names for what every queue table has.
     *
     * @param queue the column, or a literal where the table holds a single queue
     */
    record Columns(String table, String id, String queue, String lane, String status, String statusDate) {

        public boolean hasQueueColumn() {
            return !queue.startsWith("'");
        }
    }

    /** The table's words for waiting, for done and for cancelled, and all its statuses. */
    record Statuses(String ready, String done, String cancelled, List<String> all) {}

    /** A lane whose rows may be claimed. */
    interface Lane {

        /** Its rows count as due from this time at the earliest. */
        Instant openSince();

        /** Makes a row's content from the values of {@link #contentSelection()}. */
        Content content(String queue, long id, List<@Nullable Object> values);
    }

    Class<? extends QueueRow> entity();

    Columns columns();

    Statuses statuses();

    LaneOrder laneOrder();

    /** The HQL expressions, on the alias {@code r}, that a claim reads for the handler. */
    String contentSelection();

    /** Binds the parameters of {@link #contentSelection()} for a claim of up to so many rows. */
    default void bindContent(Query claim, int limit) {}

    /** Empty if the lane's rows may not be claimed now. */
    Optional<Lane> open(Tx tx, long lane);

    /** SQL for when a lane opens: null if it stays closed. Empty if lanes are always open. */
    Optional<String> opensAtSql(Tx tx, String lane);

    /** The columns that a row cannot be inserted without, each with a literal of its type. */
    Map<String, String> requiredColumns();

    /** Whether a row is deleted in place of being marked done. */
    boolean deletesDone();

    /** When a row that another program marked PROCESSING counts as abandoned. */
    Duration staleAfter();
}
