package dev.rowcall.store;

import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Links;
import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The signals in {@code rowcall_signal} that their workflows have not taken yet. */
public class SignalRepository {

    private static final String UNFINISHED = " and concat(status, '') in ('WAITING', 'READY', 'PROCESSING')";

    /** What became of a signal. If it is stored and has woken no job, it has left a note in {@code rowcall_successor}. */
    public record Sent(boolean stored, Optional<Hint> woken) {}

    /** A signal, with its payload as JSON. */
    public record Signal(long id, String payload) {}

    protected final Sql sql;

    public SignalRepository(Sql sql) {
        this.sql = sql;
    }

    /** It waits for no lock, and so cannot be a party to a deadlock or a serialization failure. */
    public Sent send(long job, String name, String payload) {
        String unfinished = "select 1 from {rowcall_job by id} where id = ?" + UNFINISHED;
        if (!sql.latest().exists(unfinished, job)) {
            return new Sent(false, Optional.empty());
        }
        sql.update(
                "insert into {rowcall_signal} (job_id, name, payload, sent_at) values (?, ?, ?, {now})",
                job,
                name,
                payload);
        new SuccessorRepository(sql, SuccessorRepository.Kind.WORKFLOW).note(List.of(Links.ofJob(job)));
        return new Sent(true, Optional.empty());
    }

    /** The latest with this key that has not ended. */
    public final Optional<Long> jobWithKey(String queue, String uniqueKey) {
        return sql
                .latest()
                .numbers(
                        "select id from {rowcall_job by by_unique_key} where unique_key = ? and concat(queue, '') = ?"
                                + UNFINISHED,
                        uniqueKey,
                        queue)
                .stream()
                .max(Comparator.naturalOrder());
    }

    /** The next one of this name that was sent in time. */
    public final Optional<Signal> first(long job, String name, Instant deadline) {
        return sql.first(
                "select id, payload from {rowcall_signal by of_job} where job_id = ? and name = ? and sent_at <= ? order by {fixed job_id, name,} id limit 1",
                row -> new Signal(row.number(1), row.text(2)),
                job,
                name,
                deadline);
    }

    public final void delete(long job, String name, Signal signal) {
        sql.update("delete from {rowcall_signal} where job_id = ? and name = ? and id = ?", job, name, signal.id());
    }
}
