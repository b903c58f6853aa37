package dev.rowcall.admin.store;

import dev.rowcall.BulkAction;
import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import dev.rowcall.store.jdbc.ValueRows;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The rows of {@code rowcall_bulk}, and in {@code rowcall_bulk_job} the jobs that each has still to come to. A small one keeps all its jobs there. */
public final class BulkRepository extends Repository {

    public static final FeatureTables TABLES =
            new FeatureTables(List.of(), List.of("rowcall_bulk", "rowcall_bulk_job"), List.of(), List.of());
    public static final String OPEN = "{rowcall_bulk} where finished_at is null";

    private static final Duration KEPT = Duration.ofDays(7);
    private static final int MOST_REMEMBERED = 20_000;

    private static final String FIND = """
            select id, description, asked_at, total, handled, changed, finished_at, kind, last_job, job_status, changed_since,
                changed_before, error_text, asked_to_stop, stopped
            from {rowcall_bulk}\s""";

    private static final String INSERT = """
            insert into {rowcall_bulk} (kind, description, asked_at, job_status, changed_since, changed_before, error_text)
            values (?, ?, {now}, ?, ?, ?, ?)
            """;

    /**
     * A bulk action.
     *
     * @param lastJob the highest id that it has come to
     * @param filter those of its conditions that a job can cease to meet
     */
    public record Bulk(
            long id,
            String description,
            Instant askedAt,
            long total,
            long handled,
            long changed,
            Optional<Instant> finishedAt,
            String kind,
            long lastJob,
            JobFilter filter,
            long askedToStop,
            boolean stopped)
            implements BulkAction {}

    public BulkRepository(Transaction tx) {
        super(tx);
    }

    public long create(String kind, String description, JobFilter filter) {
        return sql.insert(
                INSERT,
                kind,
                description,
                filter.status().map(JobStatus::name).orElse(null),
                filter.changedSince().orElse(null),
                filter.changedBefore().orElse(null),
                filter.errorText().orElse(null));
    }

    /** A job that changed its status during the search may come twice. */
    public void addJobs(long bulk, List<Long> jobs) {
        ValueRows.of(jobs, job -> new Object[] {bulk, job})
                .forEach(rows -> sql.update("insert into {rowcall_bulk_job} (bulk_id, job_id) values {rows ?}", rows));
    }

    /** Comes after the last of {@link #addJobs}. */
    public boolean countJobs(long bulk) {
        List<Long> total = sql.numbers("select count(distinct job_id) from {rowcall_bulk_job} where bulk_id = ?", bulk);
        return sql.update("update {rowcall_bulk} set total = ? where id = ?", total.get(0), bulk) == 1;
    }

    public Optional<BulkAction> find(long id) {
        return sql.first(FIND + "where id = ?", BulkRepository::read, id);
    }

    public List<BulkAction> latest(int limit) {
        return sql.query(FIND + "order by id desc limit ?", BulkRepository::read, limit);
    }

    /** Of these kinds, since a later release may have more. */
    public List<Long> open(Collection<String> kinds) {
        return sql.numbers(
                "select id from {rowcall_bulk} where finished_at is null and kind {in ?} order by id",
                Sql.texts(kinds));
    }

    /** Empty if it has finished, or if another node is at it. */
    public Optional<Bulk> lockIfOpen(long id) {
        if (!sql.passesOverLockedRows()) {
            sql.update("update {rowcall_bulk} set total = total where id = ?", id);
        }
        return sql.first(FIND + "where id = ? and finished_at is null {skip locked}", BulkRepository::read, id);
    }

    /** By rising id. */
    public List<Long> nextJobs(Bulk bulk, int limit) {
        return sql
                .numbers(
                        "select job_id from {rowcall_bulk_job} where bulk_id = ? and job_id > ? order by {fixed bulk_id,} job_id limit ?",
                        bulk.id(),
                        bulk.lastJob(),
                        limit)
                .stream()
                .distinct()
                .toList();
    }

    /** The jobs are the next ones, and not none. Those of a stopped action are only forgotten. */
    public void handled(Bulk bulk, List<Long> jobs, int changed, int askedToStop) {
        long last = jobs.get(jobs.size() - 1);
        if (bulk.stopped() || bulk.total() > MOST_REMEMBERED) {
            sql.update(
                    "{delete from rowcall_bulk_job by in_order} where bulk_id = ? and job_id {in ?}",
                    bulk.id(),
                    Sql.ids(jobs));
        }
        sql.update(
                "update {rowcall_bulk} set last_job = ?, handled = handled + ?, changed = changed + ?, asked_to_stop = asked_to_stop + ? where id = ?",
                last,
                bulk.stopped() ? 0 : jobs.size(),
                changed,
                askedToStop,
                bulk.id());
    }

    /** The highest id first. */
    public List<Long> rememberedJobs(long bulk, long beforeId, int limit) {
        return find(bulk).filter(action -> action.total() <= MOST_REMEMBERED).isEmpty()
                ? List.of()
                : sql.numbers(
                        "select job_id from {rowcall_bulk_job} where bulk_id = ? and job_id < ? order by {fixed bulk_id desc,} job_id desc limit ?",
                        bulk,
                        beforeId,
                        limit);
    }

    /** For an erasure. */
    public void forgetFiltersWith(String words) {
        List<Long> ids = sql.numbers(
                "select id from {rowcall_bulk} where concat(description, ',') like ? escape '!'",
                containing(words + ","));
        if (!ids.isEmpty()) {
            sql.update(
                    "update {rowcall_bulk by id} set description = 'Its filter was erased' where id {in ?}",
                    Sql.ids(ids));
        }
    }

    public boolean stop(long id) {
        return sql.update(
                        "update {rowcall_bulk} set stopped = true where id = ? and finished_at is null and not stopped",
                        id)
                == 1;
    }

    /** It also clears out those that finished long ago. */
    public void finish(Bulk bulk) {
        sql.update("update {rowcall_bulk} set finished_at = {now} where id = ?", bulk.id());
        List<Long> old = sql.numbers(
                "select id from {rowcall_bulk} where finished_at < {now + ? ms} order by id limit 10",
                -KEPT.toMillis());
        old.forEach(id -> sql.update("{delete from rowcall_bulk_job by in_order} where bulk_id = ?", id));
        sql.update("{delete from rowcall_bulk by id} where id {in ?}", Sql.ids(old));
    }

    private static Bulk read(ResultRow row) throws SQLException {
        JobFilter filter = JobFilter.all();
        filter = row.textOrNull(10) == null ? filter : filter.withStatus(JobStatus.valueOf(row.text(10)));
        filter = row.timeOrNull(11) == null ? filter : filter.withChangedSince(row.time(11));
        filter = row.timeOrNull(12) == null ? filter : filter.withChangedBefore(row.time(12));
        filter = row.textOrNull(13) == null ? filter : filter.withErrorContaining(row.text(13));
        return new Bulk(
                row.number(1),
                row.text(2),
                row.time(3),
                row.number(4),
                row.number(5),
                row.number(6),
                Optional.ofNullable(row.timeOrNull(7)),
                row.text(8),
                row.number(9),
                filter,
                row.number(14),
                row.flag(15));
    }
}
