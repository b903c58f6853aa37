package dev.rowcall.job.store;

import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobProgress;
import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Position;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.payload.Payloads;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.queue.StatusRepository;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads jobs by id, and keeps the progress that their handlers report. */
public final class JobRepository extends Repository {

    /** The claim time stands for the claim, and unlike the lease is still there just after the job has ended. */
    /** It follows another condition on a job. */
    public static final String UNFINISHED = " and concat(status, '') in ('WAITING', 'READY', 'PROCESSING')";

    private static final String WITH_KEY =
            "select id from {rowcall_job by by_unique_key} where unique_key = ? and concat(queue, '') = ?";
    private static final String FIND = """
            select j.queue, j.status, j.priority, j.payload, j.headers, j.unique_key, j.order_key, j.group_id,
                p.percent_done, p.message, j.attempts, j.recoveries, j.last_error, j.run_at, j.enqueued_at, j.enqueued_by,
                j.processed_by, j.claimed_at, case when j.status in ('DONE', 'FAILED', 'CANCELLED') then j.status_date end,
                j.partition_key, case when j.status = 'CANCELLED' then j.expiry_ms end, j.result_json, j.stage, j.parent_id,
                case when j.status = 'FAILED' then j.turn end
            from {rowcall_job} j left join {rowcall_progress} p on p.job_id = j.id and p.claimed_at = j.claimed_at
            where j.id = ?
            """;

    /** What {@link #linked} reads. */
    static final String SELECT_LINKED =
            "select j.queue, j.id, j.order_key, j.group_id, j.parent_id, j.stage, j.status, j.turn from {rowcall_job j by id} where ";

    private static final String CANCELLED_AND_LINKED = SELECT_LINKED + """
            j.id {in ?} and concat(status, '') = 'CANCELLED'
                and (order_key is not null or group_id is not null or stage is not null or parent_id is not null)
            """;

    private static final String LATER = "from {rowcall_job} where status in ('READY', 'WAITING') and run_at > {now}";

    private static final String INSERT_PROGRESS = """
            insert into {rowcall_progress} (job_id, claimed_at, percent_done, message)
            select id, claimed_at, {? as integer}, {? as varchar(500)} from {rowcall_job} where id = ? and claimed_at = ?
            """;

    /** What the handler of one claim of a job has reported. */
    public record Progress(long job, Instant claimedAt, int percent, String message) implements JobProgress {}

    /** See {@link #marks}. */
    public record Marks(boolean stopRequested, Stage stage) {}

    public JobRepository(Transaction tx) {
        super(tx);
    }

    /** The function is told whether the job has records of steps. */
    public Optional<JobInfo> find(long id, Payloads payloads, Function<Boolean, JobSteps> stepsOf) {
        return sql.first(
                FIND,
                row -> {
                    JobSteps steps = stepsOf.apply(row.textOrNull(23) != null);
                    return new JobSnapshot(
                            id,
                            row.text(1),
                            JobStatus.valueOf(row.text(2)),
                            row.integer(3),
                            row.text(4),
                            payloads.readHeaders(row.textOrNull(5)),
                            payloads.readTags(row.textOrNull(5)),
                            Optional.ofNullable(row.textOrNull(6)),
                            Optional.ofNullable(row.textOrNull(7)),
                            row.numberOrNull(25) != null,
                            steps.signals(),
                            Optional.ofNullable(row.textOrNull(20)),
                            Optional.ofNullable(row.numberOrNull(8)),
                            Optional.ofNullable(row.textOrNull(22)),
                            steps.steps(),
                            steps.waitingFor(),
                            steps.awaited(),
                            steps.round(),
                            steps.state(),
                            Optional.ofNullable(row.numberOrNull(24)),
                            Optional.ofNullable(
                                    row.textOrNull(10) == null
                                            ? null
                                            : new Progress(id, row.time(18), row.integer(9), row.text(10))),
                            row.integer(11),
                            row.integer(12),
                            Optional.ofNullable(row.textOrNull(13)),
                            row.numberOrNull(21) != null && StatusRepository.EXPIRED.equals(row.textOrNull(13)),
                            new AttemptRepository(tx).of(id, row.time(15)),
                            row.time(14),
                            row.time(15),
                            row.text(16),
                            Optional.ofNullable(row.textOrNull(17)),
                            Optional.ofNullable(row.timeOrNull(18)),
                            Optional.ofNullable(row.timeOrNull(19)),
                            payloads.codec());
                },
                id);
    }

    /** A new job with this payload, and the headers, partition and priority of one that exists. */
    public NewJob like(long id, String payload) {
        return sql.first(
                        "select headers, priority, partition_key from {rowcall_job by id} where id = ?",
                        row -> {
                            JobOptions options = JobOptions.defaults().withPriority(row.integer(2));
                            return new NewJob(
                                    payload,
                                    row.textOrNull(1),
                                    row.textOrNull(3) == null ? options : options.withPartition(row.text(3)));
                        },
                        id)
                .orElseThrow();
    }

    /** Empty unless the job is FAILED or CANCELLED. With the lock, it is read as it is now, whatever the caller's snapshot. */
    public Optional<EndedJob> lockIfEnded(long id) {
        String ended = SELECT_LINKED + "id = ? and concat(status, '') in ('FAILED', 'CANCELLED')";
        return !sql.latest().exists(ended, id)
                ? Optional.empty()
                : sql.first(
                        ended + " {for update}",
                        row -> {
                            boolean failed = row.text(7).equals("FAILED");
                            return new EndedJob(
                                    linked(row, Outcome.CANCELLED),
                                    failed,
                                    failed && row.numberOrNull(8) != null,
                                    stage(row.textOrNull(6)));
                        },
                        id);
    }

    /** Returns those of the jobs that a feature has a say in when they are retried. */
    public Set<Long> notPlain(Collection<Long> ids) {
        return Set.copyOf(sql.numbers(
                "select id from {rowcall_job by id} where id {in ?} and coalesce(unique_key, order_key, wait_reason, stage) is not null",
                Sql.ids(ids)));
    }

    /** For the test kit: how long until the next job of these queues has its time. */
    public Optional<Duration> untilNext(Collection<String> queues) {
        return sql.first(
                "select {now}, run_at " + LATER + " and queue {in ?} order by run_at limit 1",
                row -> Duration.between(row.time(1), row.time(2)),
                Sql.texts(queues));
    }

    /** For the test kit: brings each run time that is still to come forward by so much. */
    public void bringForward(Duration time) {
        sql.batch(
                "update {rowcall_job} set run_at = ? where id = ?",
                sql.query("select run_at, id " + LATER, row -> new Position(row.time(1), row.number(2))),
                job -> new Object[] {job.runAt().minus(time), job.id()});
    }

    /** Of those jobs that are CANCELLED and that others may be waiting for. */
    public List<LinkedJob> linkedAmongCancelled(Collection<Long> ids) {
        return sql.query(CANCELLED_AND_LINKED, row -> linked(row, Outcome.CANCELLED), Sql.ids(ids));
    }

    /** By id, for those of the jobs that exist: when it ended, or nothing if it has not. */
    public Map<Long, Optional<Instant>> ends(Collection<Long> ids) {
        Map<Long, Optional<Instant>> ends = new HashMap<>();
        sql.forEach(
                "select id, case when status in ('DONE', 'FAILED', 'CANCELLED') then status_date end from {rowcall_job by id} where id {in ?}",
                row -> ends.put(row.number(1), Optional.ofNullable(row.timeOrNull(2))),
                Sql.ids(ids));
        return ends;
    }

    /** Returns how many of the jobs were waiting for a later time. */
    public int makeDue(List<Long> ids) {
        return sql.update(
                "update {rowcall_job by id} set run_at = {now} where id {in ?} and concat(status, '') in ('WAITING', 'READY') and run_at > {now}",
                Sql.ids(existing(ids)));
    }

    /** Returns those of the jobs that a write would meet. */
    List<Long> existing(List<Long> ids) {
        String query = "select id from {rowcall_job by id} where id {in ?}";
        List<Long> seen = sql.numbers(query, Sql.ids(ids));
        return seen.size() == ids.size() ? seen : sql.latest().numbers(query, Sql.ids(ids));
    }

    /** Where claims find the jobs. */
    public List<Hint> hints(Collection<Long> ids) {
        return sql.query(
                "select queue, priority, run_at, id, {now}, partition_key from {rowcall_job} where id {in ?}",
                JobRepository::hint,
                Sql.ids(ids));
    }

    /** What tells the job from an earlier one with its id. It also finds a job that is newer than the caller's snapshot. */
    public Optional<Instant> enqueuedAt(long id) {
        return sql.latest().first("select enqueued_at from {rowcall_job by id} where id = ?", row -> row.time(1), id);
    }

    /** In any status. */
    public Optional<Long> latestWithKey(String queue, String uniqueKey) {
        return sql.latest().numbers(WITH_KEY + " order by unique_key desc, id desc limit 1", uniqueKey, queue).stream()
                .max(Comparator.naturalOrder());
    }

    public List<Long> unfinishedWithKey(String queue, String uniqueKey) {
        return sql.latest().numbers(WITH_KEY + UNFINISHED, uniqueKey, queue);
    }

    public Optional<String> queueOf(long id) {
        return sql.latest().first("select queue from {rowcall_job by id} where id = ?", row -> row.text(1), id);
    }

    /** What the job's status does not tell. */
    public Marks marks(long id) {
        return sql.first(
                        "select stop_requested, stage from {rowcall_job by id} where id = ?",
                        row -> new Marks(row.flag(1), stage(row.textOrNull(2))),
                        id)
                .orElse(new Marks(false, Stage.NEW));
    }

    public List<Long> markedForCancel(Collection<Long> ids) {
        return sql.numbers("select id from {rowcall_job} where id {in ?} and stop_requested", Sql.ids(ids));
    }

    /** Locks the jobs, and returns those that another transaction holds. */
    public Set<Long> tryLock(Collection<Long> ids) {
        return sql.tryLock("select id from {rowcall_job by id} where id {in ?}", ids);
    }

    /** Keeps only a report of the job's latest claim. */
    public int[] storeProgress(List<Progress> reports) {
        sql.batch("delete from {rowcall_progress} where job_id = ? and claimed_at <= ?", reports, report ->
                new Object[] {report.job(), report.claimedAt()});
        return sql.batch(INSERT_PROGRESS, reports, report -> new Object[] {
            report.percent(), sql.encoding().approximate(report.message()), report.job(), report.claimedAt()
        });
    }

    /** It must be the transaction's last statement. */
    Map<Long, String> payloads(Collection<Long> ids) {
        Map<Long, String> payloads = new HashMap<>();
        sql.commitWithNext();
        sql.forEach(
                "select id, payload from {rowcall_job} where id {in ?}",
                row -> payloads.put(row.number(1), row.text(2)),
                Sql.ids(ids));
        return payloads;
    }

    /** From the queue, the priority, the run time, the id, the time now and the partition. */
    public static Hint hint(ResultRow row) throws SQLException {
        return Hint.at(
                row.text(1),
                new Lane(row.textOrNull(6), row.number(2)),
                new Position(row.time(3), row.number(4)),
                row.time(5));
    }

    static LinkedJob linked(ResultRow row, Outcome outcome) throws SQLException {
        return new LinkedJob(
                row.text(1),
                row.number(2),
                row.textOrNull(3),
                row.numberOrNull(4),
                row.numberOrNull(5) != null,
                row.textOrNull(6) != null,
                outcome);
    }

    static Stage stage(@Nullable String stored) {
        return stored == null ? Stage.NEW : Stage.valueOf(stored);
    }
}
