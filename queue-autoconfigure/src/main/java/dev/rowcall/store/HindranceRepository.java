package dev.rowcall.store;

import dev.rowcall.engine.port.Stage;
import java.util.Optional;

/** Finds what holds one job back, for an operator who asks. */
public final class HindranceRepository extends Repository {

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
                "select stop_requested, coalesce(stage, 'NEW') from {rowcall_job by id} where id = ?",
                row -> new Marks(
                        row.flag(1),
                        Stage.valueOf(row.text(2).strip()),
                        new WaitRepository(tx).afterEnd(job).undone()),
                job);
    }
}
