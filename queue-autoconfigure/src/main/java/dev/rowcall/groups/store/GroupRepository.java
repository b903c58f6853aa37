package dev.rowcall.groups.store;

import dev.rowcall.GroupInfo;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows of {@code rowcall_group}. An open group's counts come from its jobs, and a finished one's from its row. */
public final class GroupRepository extends Repository {

    /** A group counts its failed and cancelled jobs when it finishes, and its follow-up reads their results. */
    public static final FeatureTables TABLES = new FeatureTables(
            List.of(),
            List.of("rowcall_group"),
            List.of(
                    "j.group_id is null or j.status = 'DONE' or (select 1 from {rowcall_group} g where g.id = j.group_id and g.finished_at is null) is null"),
            List.of("""
            j.result_json is null or (select 1 from {rowcall_group} g join {rowcall_job} f on f.id = g.follow_up_id
                where g.id = j.group_id and concat(f.status, '') in ('WAITING', 'READY', 'PROCESSING')) is null"""));

    private static final int ROWS_PER_PURGE = 5_000;

    private static final String EXPIRED = """
            select g.id from {rowcall_group} g where g.finished_at < {now + ? ms} and (select 1 from {rowcall_job} j where j.id = g.follow_up_id) is null limit ?
            """;

    private static final String FIND =
            "select id, total, failed, cancelled, follow_up_id, finished_at from {rowcall_group} where ";

    /** DONE jobs may be deleted already. They are what remains of the total. */
    private static final String NOT_DONE =
            "select {status in in_group}, count(*) from {rowcall_job by in_group} where group_id = ? and {status in in_group} in ('WAITING', 'READY', 'PROCESSING', 'FAILED', 'CANCELLED') group by {status in in_group}";

    private static final String OVER = """
            select g.id from {rowcall_group} g
            where g.finished_at is null and g.id {in ?}
              and (select 1 from {rowcall_job j by in_group}
                   where j.group_id = g.id and j.{status in in_group} in ('WAITING', 'READY', 'PROCESSING')
                   limit 1) is null
            order by g.id
            """;
    private static final String FOLLOWED_BY = "select id from {rowcall_group} where follow_up_id = ?";
    private static final String OPEN_MEMBER = """
            select id from {rowcall_job by in_group}
            where group_id = ? and {status in in_group} in ('WAITING', 'READY', 'PROCESSING') limit 1
            """;
    private static final String FINISH =
            "update {rowcall_group} set failed = ?, cancelled = ?, finished_at = {now} where id = ? and finished_at is null";

    private record Snapshot(
            long id,
            long total,
            long done,
            long failed,
            long cancelled,
            Optional<Long> followUpId,
            Optional<Instant> finishedAt)
            implements GroupInfo {}

    public GroupRepository(Transaction tx) {
        super(tx);
    }

    public long create(int total, @Nullable Long followUp) {
        return sql.insert("insert into {rowcall_group} (total, follow_up_id) values (?, ?)", total, followUp);
    }

    public Optional<GroupInfo> find(long id) {
        return sql.first(FIND + "id = ?", this::read, id);
    }

    public Optional<GroupInfo> findFollowedBy(long job) {
        return sql.first(FIND + "follow_up_id = ?", this::read, job);
    }

    /** One of the unfinished jobs of the group that this job follows. */
    public Optional<Long> openMemberBefore(long followUp) {
        return sql.first(FOLLOWED_BY, row -> row.number(1), followUp)
                .flatMap(group -> sql.first(OPEN_MEMBER, row -> row.number(1), group));
    }

    /** Whether the job follows a group that has not finished, and that now cannot before this transaction has ended. */
    public boolean lockIfOpenBefore(long followUp) {
        return sql.latest().numbers(FOLLOWED_BY, followUp).stream()
                .anyMatch(id -> sql.update(
                                "update {rowcall_group by id} set total = total where id = ? and finished_at is null",
                                id)
                        > 0);
    }

    /** Returns those of the groups that are open though all their jobs have ended. */
    public List<Long> over(Collection<Long> ids) {
        return sql.numbers(OVER, Sql.ids(ids));
    }

    public SortedMap<Long, String> results(long group) {
        SortedMap<Long, String> results = new TreeMap<>();
        sql.forEach(
                "select id, result_json from {rowcall_job by in_group} where group_id = ? and result_json is not null",
                row -> results.put(row.number(1), row.text(2)),
                group);
        return results;
    }

    /** Locks the groups, and returns those that another transaction holds. */
    public Set<Long> tryLock(Collection<Long> ids) {
        return sql.tryLock("select id from {rowcall_group by id} where id {in ?}", ids);
    }

    public boolean finishIfOpen(GroupInfo group) {
        return sql.update(FINISH, group.failed(), group.cancelled(), group.id()) == 1;
    }

    /** Deletes some that finished so long ago, and whose follow-up is gone. Returns whether there may be more. */
    public boolean deleteFinished(Duration age) {
        List<Long> ids = sql.numbers(EXPIRED, -age.toMillis(), ROWS_PER_PURGE);
        return !ids.isEmpty()
                && sql.update("{delete from rowcall_group by id} where id {in ?}", Sql.ids(ids)) == ROWS_PER_PURGE;
    }

    private GroupInfo read(ResultRow row) throws SQLException {
        long id = row.number(1);
        long total = row.number(2);
        Instant finishedAt = row.timeOrNull(6);
        Map<String, Long> notDone = new HashMap<>();
        if (finishedAt == null) {
            sql.forEach(NOT_DONE, count -> notDone.put(count.text(1), count.number(2)), id);
        } else {
            notDone.putAll(Map.of("FAILED", row.number(3), "CANCELLED", row.number(4)));
        }
        return new Snapshot(
                id,
                total,
                total - notDone.values().stream().mapToLong(Long::longValue).sum(),
                notDone.getOrDefault("FAILED", 0L),
                notDone.getOrDefault("CANCELLED", 0L),
                Optional.ofNullable(row.numberOrNull(5)),
                Optional.ofNullable(finishedAt));
    }
}
