package dev.rowcall.flow;

import dev.rowcall.JobStatus;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Errors;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.Tx;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.EmptyResultDataAccessException;

/** Gives an ended job all its attempts again, as far as its keys and its group allow. */
final class Retries {

    private static final Pattern DUPLICATE = Pattern.compile("23505");

    /** With no claim time, it holds a unique key of either scope again. */
    private static final String RETRY = """
            update %1$s
            set status = ?, order_turn = cast(? as bigint), status_date = %2$s, run_at = %2$s,
                attempts = 0, crashes = 0, cancel_requested = false, claimed_at = null
            where id = ? and status in ('FAILED', 'CANCELLED')
            """;

    private record Ended(
            String queue, long priority, @Nullable String orderKey) {}

    private final Engine engine;
    private final Groups groups;

    Retries(Engine engine, Groups groups) {
        this.engine = engine;
        this.groups = groups;
    }

    boolean retry(Tx tx, long id) {
        String table = tx.table("rowcall_job");
        Ended job = tx.first(
                        "select queue, priority, order_key from " + table
                                + " where id = ? and status in ('FAILED', 'CANCELLED')",
                        row -> new Ended(row.getString(1), row.getLong(2), row.getString(3)),
                        id)
                .orElse(null);
        if (job == null) {
            return false;
        }
        try {
            // The savepoint gives the turn back, and keeps a taken unique key from ending the caller's transaction.
            tx.allOrNothing(() -> revive(tx, id, job));
        } catch (DataAccessException error) {
            if (error instanceof EmptyResultDataAccessException || Errors.hasSqlState(error, DUPLICATE)) {
                return false;
            }
            throw error;
        }
        Instant runAt = tx.first("select run_at from " + table + " where id = ?", row -> Tx.instant(row, 1), id)
                .orElseThrow();
        tx.afterCommit(() -> engine.announce(Hint.due(job.queue(), job.priority(), new Position(runAt, id))));
        return true;
    }

    private boolean revive(Tx tx, long id, Ended job) {
        Long turn = job.orderKey() == null ? null : OrderKeys.drawTurn(tx, job.queue(), job.orderKey());
        JobStatus status = turn != null
                ? OrderKeys.statusAt(turn)
                : groups.holdsBack(tx, id) ? JobStatus.WAITING : JobStatus.READY;
        if (tx.update(RETRY.formatted(tx.table("rowcall_job"), tx.dialect().now()), status.name(), turn, id) == 0) {
            throw new EmptyResultDataAccessException("Job " + id + " has been retried or purged meanwhile", 1);
        }
        return true;
    }
}
