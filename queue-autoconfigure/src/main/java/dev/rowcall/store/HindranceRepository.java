package dev.rowcall.store;

import dev.rowcall.engine.port.Stage;
import java.util.Optional;

/** Finds what holds one job back, for an operator who asks. */
public final class HindranceRepository extends Repository {

    private static final String MARKS =
            "select cancel_requested, coalesce(stage, 'NEW'), coalesce(retry_stage, '') from {rowcall_job by id} where id = ?";
    private static final String FIRST_IN_LINE = """
            select id from {rowcall_job by in_line} where held_order_key = ? and queue = ?
            order by held_order_key, queue, order_turn limit 1
            """;

    private static final String KEY_HOLDER =
            "select id from {rowcall_job by by_unique_key} where unique_key = ? and held_unique_key = ? and queue = ? limit 1";

    /**
     * What a job's status does not tell.
     *
     * @param undone whether it is a workflow whose compensations have all run
     */
    public record Marks(boolean cancelRequested, Stage stage, boolean undone) {}

    public HindranceRepository(Transaction tx) {
        super(tx);
    }

    public Optional<Marks> marks(long job) {
        return sql.first(
                MARKS,
                row -> new Marks(
                        row.flag(1),
                        Stage.valueOf(row.text(2).strip()),
                        row.text(3).equals("NEVER")),
                job);
    }

    public Optional<Long> firstInLine(String queue, String orderKey) {
        return sql.first(FIRST_IN_LINE, row -> row.number(1), orderKey, queue);
    }

    public Optional<Long> keyHolder(String queue, String uniqueKey) {
        return sql.first(KEY_HOLDER, row -> row.number(1), uniqueKey, uniqueKey, queue);
    }
}
