package dev.rowcall.workflow.store;

import dev.rowcall.UntakenSignal;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.TodoRepository;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.queue.ScanRepository;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The signals in {@code rowcall_signal} that their workflows have not taken yet. */
public class SignalRepository extends Repository {

    /** Those from plain inserts, until a node has seen them. */
    public static final String UNSEEN = "{rowcall_signal by unseen} where job_enqueued_at is null";

    /** For a watch. */
    public static final String ANY = "{rowcall_signal}";

    private static final String UNFINISHED = " and concat(status, '') in ('WAITING', 'READY', 'PROCESSING')";

    private static final String SELECT = """
            select id, name, payload, sent_at, error, job_id from {rowcall_signal s by of_job}
            where job_id = ? and (job_enqueued_at is null or job_enqueued_at = (select j.enqueued_at from {rowcall_job} j where j.id = s.job_id))""";

    private static final String STAMP = """
            update {rowcall_signal by of_job} set job_enqueued_at = coalesce((select enqueued_at from {rowcall_job} where id = ?), sent_at)
            where job_id = ? and name = ? and id = ?
            """;
    private static final String UNTAKEN = """
            select j.queue, count(*) from (select job_id, job_enqueued_at, error from {rowcall_signal} limit %d) s join {rowcall_job} j on j.id = s.job_id and j.enqueued_at = s.job_enqueued_at
            where s.error is not null or concat(j.status, '') in ('DONE', 'FAILED', 'CANCELLED') group by j.queue
            """.formatted(ScanRepository.CAP);
    /** With a join, a planner might go through all jobs. */
    private static final String LEFT = """
            where s.name {in ?} and (select 1 from {rowcall_job} j
                where j.id = s.job_id and j.enqueued_at = coalesce(s.job_enqueued_at, j.enqueued_at) and concat(j.queue, '') = ?
                    and concat(j.status, '') in ('DONE', 'FAILED', 'CANCELLED')) is not null
            """;

    private static final int MOST_SHOWN = 100;

    /** What became of a signal. If it is stored and has woken no job, it has left a to-do row. */
    public record Sent(boolean stored, Optional<Hint> woken) {}

    protected SignalRepository(Transaction tx) {
        super(tx);
    }

    public static SignalRepository of(Transaction tx) {
        return switch (tx.database().dialect().family()) {
            case POSTGRESQL -> new PostgresSignalRepository(tx);
            case MYSQL -> new MySqlSignalRepository(tx);
            case STANDARD -> new SignalRepository(tx);
        };
    }

    /**
     * Where it can, it waits for no lock, and so cannot be a party to a deadlock or a serialization failure.
     *
     * @param last whether the transaction does nothing after this
     */
    public Sent send(long job, String name, String payload, boolean last) {
        String takesSignals =
                "select 1 from {rowcall_job by id} where id = ? and not stop_requested and coalesce(stage, 'RUNNING') = 'RUNNING'"
                        + UNFINISHED;
        if (!sql.latest().holds(takesSignals, "select 1 from {rowcall_job by id} where id = ?", job)) {
            return new Sent(false, Optional.empty());
        }
        Instant enqueuedAt = new JobRepository(tx).enqueuedAt(job).orElse(null);
        sql.update(
                "insert into {rowcall_signal} (job_id, name, payload, sent_at, job_enqueued_at) values (?, ?, ?, {now}, ?)",
                job,
                name,
                payload,
                enqueuedAt);
        holdTheWait(job);
        new TodoRepository(tx, "WORKFLOW").add(List.of(job));
        return new Sent(true, Optional.empty());
    }

    /** Ties some of the {@link #UNSEEN} signals to their jobs, and returns the job of each. */
    public final List<Long> takeUnseen(int limit) {
        List<Object[]> unseen = sql.query(
                "select job_id, name, id from " + UNSEEN + " limit ? {skip locked}",
                row -> new Object[] {row.number(1), row.number(1), row.text(2), row.number(3)},
                limit);
        sql.batch(STAMP, unseen, values -> values);
        return unseen.stream().map(values -> (Long) values[0]).toList();
    }

    /** The latest with this key that has not ended. */
    public final Optional<Long> jobWithKey(String queue, String uniqueKey) {
        return new JobRepository(tx)
                .unfinishedWithKey(queue, uniqueKey).stream().max(Comparator.naturalOrder());
    }

    /** The first of this name after that id, if it was sent in time. */
    public final Optional<StoredSignal> next(long job, String name, long afterId, Instant deadline) {
        return sql.first(
                SELECT + " and name = ? and id > ? and sent_at <= ? order by {fixed job_id, name,} id limit 1",
                SignalRepository::read,
                job,
                name,
                afterId,
                deadline);
    }

    /** The first with one of these names that was sent in time, and has not been set aside. */
    public final Optional<StoredSignal> firstOf(long job, List<String> names, Instant deadline) {
        String first =
                SELECT + " and name = ? and error is null and sent_at <= ? order by {fixed job_id, name,} id limit 1";
        return names.stream()
                .flatMap(name -> sql.first(first, SignalRepository::read, job, name, deadline).stream())
                .min(Comparator.comparingLong(StoredSignal::id));
    }

    /** For one that had been taken. */
    public final void addAside(long job, String name, String payload, String error) {
        Instant enqueuedAt = new JobRepository(tx).enqueuedAt(job).orElseThrow();
        sql.update(
                "insert into {rowcall_signal} (job_id, name, payload, sent_at, job_enqueued_at, error) values (?, ?, ?, {now}, ?, ?)",
                job,
                name,
                payload,
                enqueuedAt,
                sql.encoding().approximate(error));
    }

    /** Whether a transaction that is still open has sent the job a signal. A wait must not time out before that has ended. */
    public boolean isAnyUncommitted(long job) {
        return false;
    }

    /** Keeps the signal from waking its workflow. */
    public final void setAside(long job, StoredSignal signal, String error) {
        sql.update(
                "update {rowcall_signal} set error = ? where job_id = ? and name = ? and id = ?",
                sql.encoding().approximate(error),
                job,
                signal.name(),
                signal.id());
    }

    /** By queue: those that were set aside, or whose job has ended. */
    public final Map<String, Long> countUntaken() {
        return sql.counts(UNTAKEN);
    }

    /** The first of the job's. */
    final List<UntakenSignal> of(long job) {
        return sql.query(SELECT + " order by id limit ?", SignalRepository::read, job, MOST_SHOWN);
    }

    /** Returns false if another transaction was first. */
    public final boolean delete(long job, StoredSignal signal) {
        return sql.update(
                        "delete from {rowcall_signal} where job_id = ? and name = ? and id = ?",
                        job,
                        signal.name(),
                        signal.id())
                == 1;
    }

    /** Returns some of the queue's jobs that have ended, and have signals with these names. */
    public final List<Long> endedJobsWith(String queue, Collection<String> names, int limit) {
        return sql.numbers(
                "select distinct s.job_id from {rowcall_signal} s " + LEFT + "limit ?", Sql.texts(names), queue, limit);
    }

    /** If the job has ended, the ids of its signals with these names, in order. */
    public final List<Long> leftBy(long job, String queue, Collection<String> names) {
        return sql
                .numbers(
                        "select s.id from {rowcall_signal s by of_job} " + LEFT + "and s.job_id = ?",
                        Sql.texts(names),
                        queue,
                        job)
                .stream()
                .sorted()
                .toList();
    }

    public final Optional<StoredSignal> find(long job, long id) {
        return sql.first(SELECT + " and id = ?", SignalRepository::read, job, id);
    }

    /** For a database in which {@link #isAnyUncommitted} cannot see that. It keeps claims off the job until this transaction ends. */
    protected void holdTheWait(long job) {
        if (!isReadCommitted()) {
            return;
        }
        if (sql.schema().syntax().skipsLockedRows()) {
            sql.exists("select id from {rowcall_job by id} where id = ? {skip locked}", job);
        } else {
            sql.update("update {rowcall_job by id} set attempts = attempts where id = ?", job);
        }
    }

    /** Above that level, locking a row that has changed since the snapshot fails the transaction. */
    private boolean isReadCommitted() {
        try {
            return sql.isOwn() || sql.connection().getTransactionIsolation() <= Connection.TRANSACTION_READ_COMMITTED;
        } catch (SQLException error) {
            throw Sql.translate(error);
        }
    }

    private static StoredSignal read(ResultRow row) throws SQLException {
        return new StoredSignal(
                row.number(1),
                row.number(6),
                row.text(2),
                row.text(3),
                row.time(4),
                Optional.ofNullable(row.textOrNull(5)));
    }
}
