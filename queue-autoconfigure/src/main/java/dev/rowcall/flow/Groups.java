package dev.rowcall.flow;

import dev.rowcall.GroupInfo;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.Position;
import dev.rowcall.store.Tx;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Groups of jobs. No counter is kept: a group has finished when it has no unfinished job, and the one transaction that
 * records this also lets its follow-up run.
 */
final class Groups implements SuccessorTask.Waits<Long> {

    /** DONE jobs are left out of the index, and may be deleted already. They are what remains of the total. */
    private static final String NOT_DONE = "from %s j where j.group_id = %s and j.status <> 'DONE'";

    private static final String OVER = """
            select g.id from %s g
            where g.finished_at is null and %s
              and (select 1 %s and j.status in ('WAITING', 'READY', 'PROCESSING') limit 1) is null
            order by g.id limit %d
            """;

    private record Snapshot(
            long id,
            long total,
            long done,
            long failed,
            long cancelled,
            Optional<Long> followUpId,
            Optional<Instant> finishedAt)
            implements GroupInfo {}

    private final Engine engine;

    Groups(Engine engine) {
        this.engine = engine;
    }

    long create(Tx tx, int total, @Nullable Long followUp) {
        return tx.insert(
                "insert into " + tx.table("rowcall_group") + " (total, follow_up_id) values (?, cast(? as bigint))",
                total,
                followUp);
    }

    Optional<GroupInfo> find(Tx tx, long id) {
        return read(tx, "id", id);
    }

    Optional<GroupInfo> followedBy(Tx tx, long job) {
        return read(tx, "follow_up_id", job);
    }

    /** Whether the job follows a group that has not finished, and that now cannot before this transaction has ended. */
    boolean holdsBack(Tx tx, long job) {
        return tx.update(
                        "update " + tx.table("rowcall_group")
                                + " set total = total where follow_up_id = ? and finished_at is null",
                        job)
                > 0;
    }

    /** Finishes those of the groups whose jobs have all ended. */
    @Override
    public List<Long> release(Tx tx, List<Long> ids) {
        return finish(tx, over(tx, tx.isOneOf("g.id"), (Object) Tx.array(ids)));
    }

    @Override
    public SuccessorTask.Page<Long> sweep(Tx tx, long afterId) {
        List<Long> over = over(tx, "g.id > ?", afterId);
        return new SuccessorTask.Page<>(
                finish(tx, over), over.size() < SuccessorTask.PER_ROUND ? 0 : over.get(over.size() - 1));
    }

    /** Returns the groups that another transaction holds, or whose follow-up it holds. */
    private List<Long> finish(Tx tx, List<Long> ids) {
        Set<Long> held = tx.lockAllButHeld("rowcall_group", "id", ids);
        return ids.stream().filter(id -> held.contains(id) || !finish(tx, id)).toList();
    }

    private boolean finish(Tx tx, long id) {
        GroupInfo group = find(tx, id).orElse(null);
        if (group == null || group.unfinished() > 0) {
            return true;
        }
        if (!tx.lockAllButHeld("rowcall_job", "id", group.followUpId().stream().toList())
                .isEmpty()) {
            return false;
        }
        String finish = "update %s set failed = ?, cancelled = ?, finished_at = %s where id = ? and finished_at is null"
                .formatted(tx.table("rowcall_group"), tx.dialect().now());
        if (tx.update(finish, group.failed(), group.cancelled(), id) == 1) {
            group.followUpId().ifPresent(job -> releaseFollowUp(tx, job));
        }
        return true;
    }

    private void releaseFollowUp(Tx tx, long followUp) {
        String table = tx.table("rowcall_job");
        String now = tx.dialect().now();
        tx.update(
                "update %1$s set status = 'READY', status_date = %2$s, run_at = %2$s where id = ? and status = 'WAITING'"
                        .formatted(table, now),
                followUp);
        tx.first(
                        "select queue, priority, run_at from " + table + " where id = ?",
                        row -> Hint.due(row.getString(1), row.getLong(2), new Position(Tx.instant(row, 3), followUp)),
                        followUp)
                .ifPresent(hint -> tx.afterCommit(() -> engine.announce(hint)));
    }

    private static List<Long> over(Tx tx, String condition, Object... arguments) {
        return tx.query(
                OVER.formatted(
                        tx.table("rowcall_group"),
                        condition,
                        NOT_DONE.formatted(tx.table("rowcall_job"), "g.id"),
                        SuccessorTask.PER_ROUND),
                row -> row.getLong(1),
                arguments);
    }

    private static Optional<GroupInfo> read(Tx tx, String column, long value) {
        return tx.first(
                "select id, total, failed, cancelled, follow_up_id, finished_at from %s where %s = ?"
                        .formatted(tx.table("rowcall_group"), column),
                row -> {
                    long id = row.getLong(1);
                    long total = row.getLong(2);
                    Optional<Instant> finishedAt = Optional.ofNullable(Tx.nullableInstant(row, 6));
                    Map<String, Long> notDone = finishedAt.isPresent()
                            ? Map.of("FAILED", row.getLong(3), "CANCELLED", row.getLong(4))
                            : count(tx, id);
                    return new Snapshot(
                            id,
                            total,
                            total
                                    - notDone.values().stream()
                                            .mapToLong(Long::longValue)
                                            .sum(),
                            notDone.getOrDefault("FAILED", 0L),
                            notDone.getOrDefault("CANCELLED", 0L),
                            Optional.ofNullable(Tx.nullableLong(row, 5)),
                            finishedAt);
                },
                value);
    }

    private static Map<String, Long> count(Tx tx, long id) {
        Map<String, Long> counts = new HashMap<>();
        tx.forEach(
                "select j.status, count(*) " + NOT_DONE.formatted(tx.table("rowcall_job"), "?") + " group by j.status",
                row -> counts.put(row.getString(1), row.getLong(2)),
                id);
        return counts;
    }
}
